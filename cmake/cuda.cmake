# Finds the toolkit by its NVRTC header, since FindCUDAToolkit insists on nvcc. NVRTC and the driver
# are loaded at run time, so most targets need only `cuda_headers`.
find_path(KERNELPAD_CUDA_INCLUDE nvrtc.h REQUIRED
  HINTS ${CUDAToolkit_ROOT}
  PATHS ENV CUDA_HOME /usr/local/cuda
  PATH_SUFFIXES targets/x86_64-linux/include include ../targets/x86_64-linux/include)
file(REAL_PATH ${KERNELPAD_CUDA_INCLUDE}/.. KERNELPAD_CUDA_ROOT)

add_library(cuda_headers INTERFACE)
target_include_directories(cuda_headers SYSTEM INTERFACE ${KERNELPAD_CUDA_ROOT}/include)
