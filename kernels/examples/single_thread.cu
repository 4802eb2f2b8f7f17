// One thread does all the work, which shows how little a GPU gains from a serial loop.
__global__ void multiply_add(const float* a, const float* b, float* c, int n) {
  for (int i = 0; i < n; ++i) {
    c[i] = a[i] * b[i] + 1.0f;
  }
}
