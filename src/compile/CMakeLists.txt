kernelpad_library(compile RECURSE
  PUBLIC kernelpad_device
  PRIVATE kernelpad_image kernelpad_ptx cuda_headers)
set_source_files_properties(nvrtc/toolkit.cpp PROPERTIES
  COMPILE_DEFINITIONS KERNELPAD_CUDA_ROOT="${KERNELPAD_CUDA_ROOT}")
