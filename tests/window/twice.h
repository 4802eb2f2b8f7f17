#pragma once

// A small kernel that passes and prints.
namespace kernelpad::twice {

constexpr const char* experiment = R"toml(source = "twice.cu"
[buffers]
y = { type = "int", shape = 64 }
[[launch]]
kernel = "twice"
grid = 1
block = 64
args = ["y"]
[[check]]
buffer = "y"
equals = "2 * i"
)toml";

// With the line ends and the Latin-1 comment that a save must keep.
constexpr const char* source =
    "__global__ void twice(int* y) {\r\n"
    "  int i = threadIdx.x;\r\n"
    "  y[i] = 2 * i;\r\n"
    "  if (i == 21) printf(\"the answer is %d\\n\", y[i]);\r\n"
    "}  // caf\xE9\r\n";

}  // namespace kernelpad::twice
