# The parts of the CUDA back end that no one GPU shows: other drivers, and its pure functions.
kernelpad_test(driver device_bench kernelpad_cuda kernelpad_image cuda_headers)
add_dependencies(driver_test standin_cuda)
