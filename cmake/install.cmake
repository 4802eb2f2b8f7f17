if(POLICY CMP0207)
  install(CODE "cmake_policy(SET CMP0207 NEW)")
endif()

# An installed tree carries the libraries that its programs link, apart from those that must be the
# system's own. NVRTC is loaded at run time, so it is not among them.
install(RUNTIME_DEPENDENCY_SET libraries
  DESTINATION lib
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv|util)\\.so" "^lib(GL|EGL|OpenGL|GLX|GLdispatch)\\.so"
  POST_EXCLUDE_REGEXES "^/(usr/)?lib(64)?/")
