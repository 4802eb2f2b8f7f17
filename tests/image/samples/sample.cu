// The source of the images in this folder; README.md says how each was made.
struct Big {
  char bytes[4500];
};

__device__ int verdict = 3;
__device__ double zeros[7];
__constant__ float weights[4] = {1, 2, 3, 4};

extern "C" __global__ void mixed(float* out, int n, char c, double d) {
  __shared__ volatile int scratch[10];
  scratch[n] = c;
  out[n] = d + weights[n] + zeros[n] + verdict + scratch[1] + "text"[n];
}

extern "C" __global__ void big(Big big, int* out) { *out = big.bytes[*out]; }

__global__ void none() {}
