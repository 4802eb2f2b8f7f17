kernelpad_library(device PUBLIC kernelpad_support)
add_subdirectory(cpu)
add_subdirectory(cuda)
