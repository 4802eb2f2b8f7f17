kernelpad_test(image kernelpad_image)
