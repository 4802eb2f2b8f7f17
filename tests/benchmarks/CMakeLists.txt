add_library(frame_timer MODULE frame_timer.cpp)
target_link_libraries(frame_timer PRIVATE dear_imgui ${CMAKE_DL_LIBS})

# It uses the window tests' fixture, but it is no test: its figures need an idle machine.
add_executable(window_benchmark window_benchmark.cpp ../window/desktop.cpp)
set_target_properties(window_benchmark PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_compile_options(window_benchmark PRIVATE -O0)
target_link_libraries(window_benchmark PRIVATE kernelpad_testing GTest::gmock_main)
target_compile_definitions(window_benchmark PRIVATE
  KERNELPAD_GUI="$<TARGET_FILE:kernelpad-gui>"
  KERNELPAD_SCREEN_READER="$<TARGET_FILE:screen_reader>"
  KERNELPAD_FRAME_TIMER="$<TARGET_FILE:frame_timer>")
add_dependencies(window_benchmark product frame_timer)
