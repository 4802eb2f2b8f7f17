# A libcuda.so.1 that runs on the CPU device. A program gets it when LD_LIBRARY_PATH names this
# folder of the build tree.
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(standin_cuda SHARED ${sources})
set_target_properties(standin_cuda PROPERTIES
  OUTPUT_NAME cuda
  SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/standin)
target_link_libraries(standin_cuda PRIVATE kernelpad_cpu kernelpad_image kernelpad_ptx cuda_headers)
