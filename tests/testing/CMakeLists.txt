kernelpad_library(testing PUBLIC kernelpad_support GTest::gmock)
target_include_directories(kernelpad_testing PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(kernelpad_testing PUBLIC
  KERNELPAD_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  KERNELPAD_BINARY_DIR="${PROJECT_BINARY_DIR}")
