kernelpad_library(ptx PUBLIC kernelpad_support)
