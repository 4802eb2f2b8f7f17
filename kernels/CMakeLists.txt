# The image goes beside its experiment, so that `kernelpad test kernels` works in the checkout.
set(image ${CMAKE_CURRENT_SOURCE_DIR}/examples/fill_image.fatbin)
set(source ${CMAKE_CURRENT_SOURCE_DIR}/examples/fill_image.cu)
add_custom_command(OUTPUT ${image}
  COMMAND $<TARGET_FILE:kernelpad> compile ${source} --emit fatbin --arch all -o ${image}
  DEPENDS ${source}
  COMMENT "Compiling fill_image.cu for every GPU")
add_custom_target(examples ALL DEPENDS ${image})
add_dependencies(product examples)

# The build tree has the same shape as an installed one.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/kernelpad)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/share/kernelpad/kernels SYMBOLIC)
install(DIRECTORY examples DESTINATION share/kernelpad/kernels)
