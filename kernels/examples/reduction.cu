__device__ int warp_sum(int value) {
  for (int offset = warpSize / 2; offset > 0; offset /= 2) {
    value += __shfl_down_sync(0xFFFFFFFF, value, offset);
  }
  return value;
}

// Sums within each thread, then each warp, then each block; one atomic add joins the blocks.
// The block's size must be a multiple of 32.
__global__ void sum(const int* values, int n, int* total) {
  __shared__ int warp_totals[32];
  int lane = threadIdx.x % warpSize;
  int warp = threadIdx.x / warpSize;

  int mine = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    mine += values[i];
  }
  mine = warp_sum(mine);
  if (lane == 0) {
    warp_totals[warp] = mine;
  }
  __syncthreads();

  if (warp == 0) {
    mine = warp_sum(lane < blockDim.x / warpSize ? warp_totals[lane] : 0);
    if (lane == 0) {
      atomicAdd(total, mine);
    }
  }
}
