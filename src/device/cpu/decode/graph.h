#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace kernelpad::cpu {

// The successors of each node.
using Graph = std::vector<std::vector<uint32_t>>;

// The strongly connected components that the first of `nodes` reaches, ignoring edges back to it
// and edges that leave `nodes`. Each comes before all that it leads to, and starts with the node
// by which it was entered.
std::vector<std::vector<uint32_t>> strong_components(const Graph& graph,
                                                     std::span<const uint32_t> nodes);

// The same for the whole graph, from node 0.
std::vector<std::vector<uint32_t>> strong_components(const Graph& graph);

}  // namespace kernelpad::cpu
