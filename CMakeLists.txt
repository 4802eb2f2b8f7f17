cmake_minimum_required(VERSION 3.28)
project(Kernelpad VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)  # clang-tidy cannot read the module maps
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_INSTALL_RPATH "$ORIGIN/../lib")
add_compile_options(-Wall -Wextra -Wshadow -Werror -Wno-missing-field-initializers)

include(cmake/targets.cmake)
include(cmake/cuda.cmake)
find_package(fmt 12 REQUIRED)
find_package(Threads REQUIRED)

# What ./kernelpad builds: the programs and the examples, without the tests.
add_custom_target(product)

foreach(part support ptx image device compile experiment report run engine)
  add_subdirectory(src/${part})
endforeach()
add_subdirectory(app/cli)
add_subdirectory(app/gui)
add_subdirectory(kernels)
include(cmake/install.cmake)

enable_testing()
add_subdirectory(tests)
