find_package(nlohmann_json 3.12 REQUIRED)
kernelpad_test(cli nlohmann_json::nlohmann_json)
add_dependencies(cli_test kernelpad examples standin_cuda)
