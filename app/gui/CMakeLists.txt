set(OpenGL_GL_PREFERENCE LEGACY)  # libGL, which is what Dear ImGui links
find_package(OpenGL REQUIRED)
find_package(glfw3 3.4 REQUIRED)

# Dear ImGui's own package file asks for the Vulkan headers, which nothing here uses.
find_path(KERNELPAD_IMGUI_INCLUDE imgui_impl_glfw.h REQUIRED PATH_SUFFIXES imgui)
find_library(KERNELPAD_IMGUI_LIBRARY imgui REQUIRED)
add_library(dear_imgui INTERFACE)
target_include_directories(dear_imgui SYSTEM INTERFACE ${KERNELPAD_IMGUI_INCLUDE})
target_compile_definitions(dear_imgui INTERFACE IMGUI_DEFINE_MATH_OPERATORS)
target_link_libraries(dear_imgui INTERFACE ${KERNELPAD_IMGUI_LIBRARY})

add_subdirectory(model)

file(GLOB sources CONFIGURE_DEPENDS
  *.cpp buffers/*.cpp code/*.cpp editor/*.cpp form/*.cpp panels/*.cpp results/*.cpp widgets/*.cpp)
add_executable(kernelpad-gui ${sources})
target_compile_definitions(kernelpad-gui PRIVATE GL_GLEXT_PROTOTYPES)
target_link_libraries(kernelpad-gui PRIVATE
  kernelpad_gui_model kernelpad_engine dear_imgui glfw OpenGL::GL)
file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
foreach(shader ${shaders})
  get_filename_component(name ${shader} NAME)
  kernelpad_embed(kernelpad-gui ${name} ${shader})
endforeach()
add_dependencies(product kernelpad-gui)
install(TARGETS kernelpad-gui RUNTIME_DEPENDENCY_SET libraries)

# conda-forge's Dear ImGui links an SDL2 that loads SDL3 by name, and aborts without it.
find_package(SDL3 QUIET)
if(TARGET SDL3::SDL3-shared)
  install(IMPORTED_RUNTIME_ARTIFACTS SDL3::SDL3-shared RUNTIME_DEPENDENCY_SET libraries
    LIBRARY DESTINATION lib)
endif()

foreach(font Ubuntu-R Ubuntu-M SourceCodePro-Regular DejaVuSans)
  find_file(KERNELPAD_FONT_${font} ${font}.ttf REQUIRED
    PATHS ${CMAKE_PREFIX_PATH} ENV CONDA_PREFIX /usr/share/fonts/truetype
    PATH_SUFFIXES fonts ubuntu dejavu)
  configure_file(${KERNELPAD_FONT_${font}}
    ${PROJECT_BINARY_DIR}/share/kernelpad/fonts/${font}.ttf COPYONLY)
  install(FILES ${KERNELPAD_FONT_${font}} DESTINATION share/kernelpad/fonts)
endforeach()
