#include "device/cpu/decode/graph.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace kernelpad::cpu {

// Tarjan's algorithm, without recursion, since a function can have any number of blocks.
std::vector<std::vector<uint32_t>> strong_components(const Graph& graph,
                                                     std::span<const uint32_t> nodes) {
  constexpr size_t unseen = SIZE_MAX;
  constexpr size_t placed = SIZE_MAX - 1;
  struct Visit {
    uint32_t node;
    size_t lowest;  // the earliest position in `open` that it reaches
    size_t next_edge = 0;
  };
  std::unordered_map<uint32_t, size_t> position;
  for (const uint32_t node : nodes) {
    position[node] = unseen;
  }
  std::vector<std::vector<uint32_t>> components;
  std::vector<uint32_t> open = {nodes[0]};
  std::vector<Visit> visits = {{nodes[0], position[nodes[0]] = 0}};
  while (!visits.empty()) {
    Visit& visit = visits.back();
    if (const std::vector<uint32_t>& edges = graph[visit.node]; visit.next_edge < edges.size()) {
      const auto next = position.find(edges[visit.next_edge++]);
      if (next == position.end() || next->first == nodes[0]) {
        continue;
      }
      visit.lowest = std::min(visit.lowest, next->second);
      if (next->second == unseen) {
        visits.push_back({next->first, next->second = open.size()});
        open.push_back(next->first);
      }
      continue;
    }
    const Visit done = visit;
    visits.pop_back();
    if (done.lowest < position[done.node]) {
      visits.back().lowest = std::min(visits.back().lowest, done.lowest);
      continue;
    }
    for (const uint32_t node : components.emplace_back(open.begin() + done.lowest, open.end())) {
      position[node] = placed;
    }
    open.resize(done.lowest);
  }
  std::ranges::reverse(components);
  return components;
}

std::vector<std::vector<uint32_t>> strong_components(const Graph& graph) {
  std::vector<uint32_t> nodes(graph.size());
  std::iota(nodes.begin(), nodes.end(), 0);
  return strong_components(graph, nodes);
}

}  // namespace kernelpad::cpu
