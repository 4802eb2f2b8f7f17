kernelpad_test(ptx kernelpad_ptx)
