add_library(device_bench STATIC bench/bench.cpp)
target_compile_options(device_bench PRIVATE -O0)
target_link_libraries(device_bench PUBLIC kernelpad_testing kernelpad_compile)

# Each case runs on the CPU device, and through the CUDA back end on the machine's own driver.
kernelpad_test(device device_bench kernelpad_cpu kernelpad_cuda kernelpad_image)

# The back end's cases run again on the stand-in driver.
add_dependencies(device_test standin_cuda)
gtest_discover_tests(device_test
  TEST_PREFIX device.standin. TEST_FILTER "*/cuda" DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
  PROPERTIES ENVIRONMENT LD_LIBRARY_PATH=${PROJECT_BINARY_DIR}/tests/standin)

add_subdirectory(driver)
