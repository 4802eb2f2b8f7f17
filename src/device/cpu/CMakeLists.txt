kernelpad_library(cpu RECURSE PUBLIC kernelpad_device kernelpad_ptx PRIVATE Threads::Threads)
target_compile_options(kernelpad_cpu PRIVATE
  -ffp-contract=off     # every instruction set must round alike
  -fno-math-errno       # lets sqrt be a vector instruction
  -fwrapv               # as PTX's integers do
  -fno-strict-aliasing  # a register's lanes are read as any type of their size
  -Wno-unknown-pragmas  # for other compilers than clang
  -Wno-pass-failed)     # some lane loops have no vector form in baseline x86-64
