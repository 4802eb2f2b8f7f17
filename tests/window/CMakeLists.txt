add_library(screen_reader MODULE reader/screen_reader.cpp)
target_link_libraries(screen_reader PRIVATE dear_imgui ${CMAKE_DL_LIBS})

find_package(X11 REQUIRED)
kernelpad_test(window X11::X11)
target_compile_definitions(window_test PRIVATE
  KERNELPAD_GUI="$<TARGET_FILE:kernelpad-gui>"
  KERNELPAD_SCREEN_READER="$<TARGET_FILE:screen_reader>")
add_dependencies(window_test product screen_reader)
