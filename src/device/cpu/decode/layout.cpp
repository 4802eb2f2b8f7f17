#include "device/cpu/decode/layout.h"

#include <algorithm>

#include "device/cpu/decode/graph.h"
#include "device/cpu/execute/control.h"

namespace kernelpad::cpu {
namespace {

// Loops nested more deeply still run correctly, but may reconverge late.
constexpr int deepest_loop = 32;

class Layout {
 public:
  explicit Layout(std::vector<BasicBlock>& blocks) : blocks_(blocks) {
    for (const BasicBlock& block : blocks) {
      graph_.push_back(block.successors);
    }
    // The search then meets the source's first arm last, which puts it first.
    for (std::vector<uint32_t>& successors : graph_) {
      std::ranges::reverse(successors);
    }
    add(strong_components(graph_), 0);
  }

  const std::vector<uint32_t>& order() const { return order_; }

 private:
  void add(const std::vector<std::vector<uint32_t>>& components, int depth) {
    for (const std::vector<uint32_t>& component : components) {
      if (component.size() == 1 || depth == deepest_loop) {
        order_.insert(order_.end(), component.begin(), component.end());
      } else {
        add(strong_components(graph_, component), depth + 1);
        gather_back_edges(component);
      }
    }
  }

  void gather_back_edges(const std::vector<uint32_t>& loop) {
    const uint32_t header = loop.front();
    const bool only_from_the_end = std::ranges::all_of(loop, [&](uint32_t block) {
      return block == order_.back() || std::ranges::count(blocks_[block].successors, header) == 0;
    });
    if (only_from_the_end) {
      return;
    }
    const uint32_t latch = blocks_.size();
    for (const uint32_t block : loop) {
      std::ranges::replace(blocks_[block].successors, header, latch);
    }
    blocks_.push_back({.steps = {{{.run = run_jump}, run_jump}}, .successors = {header}});
    order_.push_back(latch);
  }

  std::vector<BasicBlock>& blocks_;
  Graph graph_;
  std::vector<uint32_t> order_;
};

bool only_jumps(const BasicBlock& block) {
  return block.steps.size() == 1 && block.steps[0].op.run == run_jump;
}

// "@p bra A; bra B;" needs no stop between the two. A call or a barrier keeps the block after it.
void shorten_jumps(std::vector<BasicBlock>& blocks) {
  constexpr int longest_chain = 8;  // it may be a cycle
  for (BasicBlock& block : blocks) {
    const Handler last = block.steps.empty() ? nullptr : block.steps.back().op.run;
    for (uint32_t& successor : block.successors) {
      for (int hop = 0; (last == run_jump || last == run_branch) && hop < longest_chain &&
                        only_jumps(blocks[successor]);
           ++hop) {
        successor = blocks[successor].successors[0];
      }
    }
  }
}

}  // namespace

void lay_out(std::vector<BasicBlock>& blocks) {
  shorten_jumps(blocks);
  const Layout layout(blocks);
  std::vector<uint32_t> position(blocks.size());
  std::vector<BasicBlock> ordered;
  for (const uint32_t block : layout.order()) {
    position[block] = ordered.size();
    ordered.push_back(std::move(blocks[block]));
  }
  for (BasicBlock& block : ordered) {
    for (uint32_t& successor : block.successors) {
      successor = position[successor];
    }
  }
  blocks = std::move(ordered);
}

}  // namespace kernelpad::cpu
