find_package(GTest REQUIRED)
include(GoogleTest)

# Each folder with a CMakeLists.txt is a test program, or something that tests need.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${lists})
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
