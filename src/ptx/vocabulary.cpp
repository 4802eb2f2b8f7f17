#include "ptx/vocabulary.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace kernelpad::ptx {
namespace {

constexpr std::pair<OperandCount, std::string_view> opcodes_by_count[] = {
    {{0, 0}, "brkpt exit ret trap membar"},
    {{0, 1}, "griddepcontrol"},
    {{0, 3}, "fence"},
    {{0, 4}, "bar barrier"},
    {{0, 16},
     "clusterlaunchcontrol cp createpolicy mbarrier mma tcgen05 tensormap tex tld4 wgmma wmma"},
    {{1, 1},
     "activemask bra nanosleep pmevent prefetch prefetchu setmaxnreg stackrestore stacksave"},
    {{1, 4}, "call"},
    {{2, 2},
     "abs bfind brev brx clz cnot cos cvta ex2 getctarank isspacep istypep ldmatrix ldu lg2 mov "
     "movmatrix neg not popc rcp rsqrt sin sqrt stmatrix suld sured sust suq tanh testp "
     "applypriority discard elect"},
    {{2, 3}, "alloca txq vote multimem"},
    {{2, 4}, "ld st red cvt"},
    {{3, 3},
     "add addc and bmsk copysign div mapa match mul mul24 or redux rem shl shr sub subc szext xor"},
    {{3, 4}, "max min set setp vabsdiff vadd vmax vmin vset vshl vshr vsub"},
    {{3, 5}, "atom"},
    {{4, 4},
     "bfe dp2a dp4a fma fns mad mad24 madc prmt sad selp shf slct vmad vabsdiff2 vabsdiff4 vadd2 "
     "vadd4 vavrg2 vavrg4 vmax2 vmax4 vmin2 vmin4 vset2 vset4 vsub2 vsub4"},
    {{4, 5}, "shfl"},
    {{5, 5}, "bfi"},
    {{5, 6}, "lop3"},
};

// Without the numbers that end some of them.
constexpr std::string_view special_registers =
    "tid ntid laneid warpid nwarpid ctaid nctaid smid nsmid gridid is_explicit_cluster clusterid "
    "nclusterid cluster_ctaid cluster_nctaid cluster_ctarank cluster_nctarank lanemask_eq "
    "lanemask_le lanemask_lt lanemask_ge lanemask_gt clock clock_hi pm pm0_ pm1_ pm2_ pm3_ pm4_ "
    "pm5_ pm6_ pm7_ envreg globaltimer globaltimer_lo globaltimer_hi total_smem_size "
    "aggr_smem_size dynamic_smem_size current_graph_exec reserved_smem_offset_begin "
    "reserved_smem_offset_end reserved_smem_offset_cap reserved_smem_offset_";

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  for (size_t start = 0; start < text.size(); start += words.back().size() + 1) {
    words.push_back(text.substr(start, text.find(' ', start) - start));
  }
  return words;
}

const std::unordered_map<std::string_view, OperandCount>& counts() {
  static const auto table = [] {
    std::unordered_map<std::string_view, OperandCount> all;
    for (const auto& [count, names] : opcodes_by_count) {
      for (const std::string_view name : words_of(names)) {
        all[name] = count;
      }
    }
    return all;
  }();
  return table;
}

}  // namespace

std::optional<OperandCount> operand_count(std::string_view opcode) {
  const auto found = counts().find(opcode);
  return found == counts().end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string> opcodes() {
  std::vector<std::string> names;
  for (const auto& [name, count] : counts()) {
    names.emplace_back(name);
  }
  std::ranges::sort(names);
  return names;
}

bool is_special_register(std::string_view name) {
  static const std::vector<std::string_view> stems = words_of(special_registers);
  return name.starts_with('%') &&
         std::ranges::count(stems, name.substr(1, name.find_last_not_of("0123456789"))) > 0;
}

}  // namespace kernelpad::ptx
