find_package(CLI11 REQUIRED)
find_package(nlohmann_json 3.12 REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(kernelpad ${sources})
target_link_libraries(kernelpad PRIVATE
  kernelpad_engine kernelpad_image CLI11::CLI11 nlohmann_json::nlohmann_json)
add_dependencies(product kernelpad)
install(TARGETS kernelpad RUNTIME_DEPENDENCY_SET libraries)
