find_package(nlohmann_json 3.12 REQUIRED)
kernelpad_library(report PUBLIC kernelpad_device PRIVATE nlohmann_json::nlohmann_json)
