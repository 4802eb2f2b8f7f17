__device__ bool all_right = true;

// The index has 64 bits, so the array can be as large as the device's memory.
__device__ size_t global_index() {
  return size_t(blockIdx.x) * blockDim.x + threadIdx.x;
}

__global__ void fill(int* values, size_t count, int value) {
  size_t i = global_index();
  if (i < count) {
    values[i] = value;
  }
}

__global__ void validate(const int* values, size_t count, int value) {
  size_t i = global_index();
  if (i < count && values[i] != value) {
    all_right = false;
  }
}
