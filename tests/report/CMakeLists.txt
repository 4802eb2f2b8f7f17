find_package(nlohmann_json 3.12 REQUIRED)
kernelpad_test(report kernelpad_report nlohmann_json::nlohmann_json)
