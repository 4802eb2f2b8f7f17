# What the window knows and does, with no drawing.
kernelpad_library(gui_model RECURSE PUBLIC kernelpad_experiment kernelpad_report)
target_include_directories(kernelpad_gui_model PUBLIC ..)
