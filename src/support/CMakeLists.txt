kernelpad_library(support PUBLIC fmt::fmt Threads::Threads PRIVATE ${CMAKE_DL_LIBS})
