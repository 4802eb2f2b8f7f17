kernelpad_test(engine kernelpad_engine)
add_dependencies(engine_test kernelpad standin_cuda)
# An engine starts its workers from the program beside it.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
file(CREATE_LINK ../bin/kernelpad ${PROJECT_BINARY_DIR}/tests/kernelpad SYMBOLIC)
