find_package(toml11 4.4 REQUIRED)
kernelpad_library(experiment PUBLIC kernelpad_report PRIVATE toml11::toml11)
