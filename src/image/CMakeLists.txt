find_package(PkgConfig REQUIRED)
pkg_check_modules(decompressors REQUIRED IMPORTED_TARGET liblz4 libzstd)
find_library(KERNELPAD_NVFATBIN nvfatbin REQUIRED
  HINTS ${KERNELPAD_CUDA_ROOT} PATH_SUFFIXES lib lib64)

kernelpad_library(image
  PUBLIC kernelpad_support
  PRIVATE cuda_headers PkgConfig::decompressors ${KERNELPAD_NVFATBIN})
