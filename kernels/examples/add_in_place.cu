// A grid-stride loop covers the array whatever the size of the grid.
__global__ void add(float* values, size_t count, float amount) {
  size_t stride = size_t(gridDim.x) * blockDim.x;
  for (size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x; i < count; i += stride) {
    values[i] += amount;
  }
}
