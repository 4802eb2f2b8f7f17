// The build compiles this into fill_image.fatbin, which holds a cubin for every GPU:
//   kernelpad compile fill_image.cu --emit fatbin --arch all -o fill_image.fatbin
extern "C" __global__ void fill(float* out, int count, float value) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) {
    out[i] = value;
  }
}
