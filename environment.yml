# Everything that builds, tests and lints Kernelpad. scripts/setup recreates build/environment
# whenever this file changes.
name: kernelpad
channels: [conda-forge, nodefaults]
dependencies:
  # Toolchain. Clang compiles; GCC supplies the C++ library.
  - clangxx=22.1
  - clang-tools=22.1
  - lld=22.1
  - gxx_impl_linux-64=14
  - sysroot_linux-64=2.28
  - cmake=4
  - ninja
  - pkg-config
  - shellcheck
  # CUDA
  - cuda-version=13.0
  - cuda-nvrtc-dev
  - cuda-driver-dev
  - cuda-cudart-dev
  - cuda-cccl
  - cuda-crt-dev_linux-64
  - cuda-nvdisasm
  - libcurand-dev
  - libnvfatbin-dev
  # Window
  - imgui=1.92.3
  - glfw=3.5
  - libgl-devel
  - font-ttf-source-code-pro
  - font-ttf-ubuntu
  - font-ttf-dejavu-sans-mono
  # Libraries
  - cereal=1.3
  - cli11=2
  - fmt=12
  - libboost-headers
  - lz4-c
  - nlohmann_json=3.12
  - toml11=4.4
  - zstd
  # Tests
  - gtest=1.17
  - gmock=1.17
  - jq
  - xdotool
  - xorg-libx11
  - xorg-xorgproto
