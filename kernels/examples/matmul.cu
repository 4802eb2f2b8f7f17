#define TILE 16

// c = a * b for row-major matrices: a is m × k, b is k × n, and c is m × n.
// A block computes one tile of c, and stages the tiles of a and b in shared memory.
__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float a_tile[TILE][TILE];
  __shared__ float b_tile[TILE][TILE];
  int x = threadIdx.x;
  int y = threadIdx.y;
  int row = blockIdx.y * TILE + y;
  int col = blockIdx.x * TILE + x;

  float sum = 0;
  for (int start = 0; start < k; start += TILE) {
    a_tile[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
    b_tile[y][x] = col < n && start + y < k ? b[(start + y) * n + col] : 0;
    __syncthreads();
    for (int step = 0; step < TILE; ++step) {
      sum += a_tile[y][step] * b_tile[step][x];
    }
    __syncthreads();
  }
  if (row < m && col < n) {
    c[row * n + col] = sum;
  }
}

// The plainest way, in double. It gets its own copy of the buffers, converted to double.
__global__ void matmul_reference(const double* a, const double* b, double* c, int m, int n, int k) {
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  int col = blockIdx.x * blockDim.x + threadIdx.x;
  if (row < m && col < n) {
    double sum = 0;
    for (int step = 0; step < k; ++step) {
      sum += a[row * k + step] * b[step * n + col];
    }
    c[row * n + col] = sum;
  }
}
