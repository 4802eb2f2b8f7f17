#include "code/resources.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "compile/occupancy.h"
#include "compile/requests.h"
#include "support/names.h"
#include "support/text.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

// A kernel, as one of its launches has it.
struct Use {
  const KernelResources* kernel = nullptr;
  std::string name;
  int number = 0;  // among the kernel's launches
  std::optional<LaunchShape> launch;
  std::optional<Occupancy> occupancy;

  std::string percentage() const { return fmt::format("{:.0f}%", occupancy->fraction() * 100); }
};

// Without an experiment, the last run says what was inferred.
std::vector<LaunchShape> launches_of(const App& app) {
  std::vector<LaunchShape> launches = app.code_views.store.launches();
  if (app.workspace.experiment() == nullptr && app.runner.result()) {
    for (const LaunchReport& launch : app.runner.result()->report.launches) {
      launches.push_back({launch.kernel, static_cast<uint32_t>(launch.block.volume())});
    }
  }
  return launches;
}

// In the order of the launches, and then the other kernels.
std::vector<Use> uses_of(const App& app, const Assembly& assembly, int architecture) {
  const std::vector<LaunchShape> launches = launches_of(app);
  std::vector<Use> uses;
  for (const KernelResources& kernel : assembly.kernels) {
    const std::string name = demangled_name(kernel.symbol);
    int count = 0;
    for (const LaunchShape& launch : launches) {
      if (launch.kernel == kernel.symbol ||
          compile::without_spaces(launch.kernel) == compile::without_spaces(name)) {
        uses.push_back({&kernel, name, count++, launch,
                        occupancy_of(kernel, architecture, launch.threads, launch.shared_bytes)});
      }
    }
    if (count == 0) {
      uses.push_back({&kernel, name});
    }
  }
  std::ranges::stable_sort(uses, {}, [&](const Use& use) {
    return std::find(launches.begin(), launches.end(), use.launch);
  });
  return uses;
}

// When the cursor moves to another kernel's lines, that one is shown.
void follow_cursor(CodeViews& views, const Signature& signature, const Location& cursor) {
  if (std::exchange(views.kernel_cursor, cursor) == cursor) {
    return;
  }
  const KernelSignature* nearest = nullptr;
  for (const KernelSignature& kernel : signature.kernels) {
    const int best = nearest != nullptr ? nearest->where.line : 0;
    if (kernel.where.file == cursor.file && kernel.where.line <= cursor.line &&
        (kernel.where.line > best ||
         (kernel.where.line == best && kernel.symbol == views.kernel))) {
      nearest = &kernel;
    }
  }
  if (nearest != nullptr && nearest->symbol != views.kernel) {
    views.kernel = nearest->symbol;
    views.kernel_launch = 0;
  }
}

std::string summary_of(const Use& use) {
  const std::string registers = counted(use.kernel->registers, "register");
  return use.occupancy ? fmt::format("{} · {} with {}", registers, use.percentage(),
                                     counted(use.launch->threads, "thread"))
                       : registers;
}

void draw_chooser(CodeViews& views, const std::vector<Use>& uses, const Use& shown) {
  const float widest = ImGui::GetContentRegionAvail().x * 0.6F;
  if (uses.size() == 1) {
    const UsingFace face(Face::strong);
    elided_text(shown.name, Tone::text, widest);
    return;
  }
  if (!begin_dropdown("kernel", shown.name, std::min(text_width(shown.name) + em(2.6F), widest))) {
    return;
  }
  for (const Use& use : uses) {
    ImGui::PushID(&use - uses.data());
    if (list_row(use.name, summary_of(use), &use == &shown)) {
      views.kernel = use.kernel->symbol;
      views.kernel_launch = use.number;
    }
    ImGui::PopID();
  }
  ImGui::EndCombo();
}

// A bright value and a dim label, on this line if there is room.
void draw_figure(const std::string& value, const std::string& label, const std::string& help,
                 Tone tone = Tone::text) {
  ImGui::SameLine(0, em(0.8F));
  if (ImGui::GetContentRegionAvail().x < text_width(value + ' ' + label)) {
    ImGui::NewLine();
  }
  ImGui::BeginGroup();
  text(value, tone);
  ImGui::SameLine(0, text_width(" "));
  text(label, Tone::dim);
  ImGui::EndGroup();
  tooltip(help);
}

void draw_needs(const Use& use) {
  const KernelResources& kernel = *use.kernel;
  const uint32_t dynamic = use.launch ? use.launch->shared_bytes : 0;
  draw_figure(grouped(kernel.registers), "registers", "For each thread");
  draw_figure(byte_size(kernel.spill_store_bytes), "spilled",
              fmt::format("Values that did not fit in registers: the code stores {} to local "
                          "memory, and loads {}",
                          byte_size(kernel.spill_store_bytes), byte_size(kernel.spill_load_bytes)),
              kernel.spill_store_bytes > 0 ? Tone::warning : Tone::text);
  draw_figure(byte_size(kernel.stack_bytes), "stack",
              "Each thread's local memory: spills, calls, and arrays that are indexed at run time");
  draw_figure(byte_size(uint64_t{kernel.shared_bytes} + dynamic), "shared",
              fmt::format("For each block: {} static and {} dynamic",
                          byte_size(kernel.shared_bytes), byte_size(dynamic)));
}

std::string reckoning_of(const Occupancy& occupancy) {
  std::string help =
      fmt::format("A multiprocessor holds {} of this launch at once: {} of its {} warps.\n",
                  counted(occupancy.blocks, "block"), occupancy.warps, occupancy.most_warps);
  for (const OccupancyLimit& limit : occupancy.limits) {
    help += fmt::format("\nIt has {} for {}", limit.resource, counted(limit.blocks, "block"));
  }
  return help;
}

void draw_occupancy(const Use& use, int architecture) {
  if (!use.occupancy) {
    wrapped_text(use.launch ? fmt::format("The limits of sm_{} are not known.", architecture)
                            : "Launch this kernel to see its occupancy.",
                 Tone::dim);
    return;
  }
  const Occupancy& occupancy = *use.occupancy;
  const std::string threads = counted(use.launch->threads, "thread");
  const std::string limits = listed(occupancy.limited_by());
  if (occupancy.blocks == 0) {
    wrapped_text(fmt::format("A block of {} does not fit: it needs more {}.", threads, limits),
                 Tone::bad);
  } else {
    const Tone tone = occupancy.fraction() < 0.5 ? Tone::warning : Tone::good;
    ImGui::BeginGroup();
    text(use.percentage(), tone);
    ImGui::SameLine(0, text_width(" "));
    const std::string reason = occupancy.fraction() < 1 ? ", limited by " + limits : "";
    wrapped_text(fmt::format("occupancy with {}{}", threads, reason), Tone::dim);
    ImGui::EndGroup();
  }
  tooltip(reckoning_of(occupancy));
}

}  // namespace

void draw_resources(App& app, const Code& code, int architecture) {
  CodeViews& views = app.code_views;
  const std::vector<Use> uses = uses_of(app, code.assembly(), architecture);
  if (uses.empty()) {
    return;
  }
  follow_cursor(views, code.signature(), app.cursor);
  const auto chosen = std::ranges::find_if(uses, [&](const Use& use) {
    return use.kernel->symbol == views.kernel && use.number == views.kernel_launch;
  });
  const Use& shown = chosen != uses.end() ? *chosen : uses.front();
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, em(0.1F));
  ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, 0);
  draw_chooser(views, uses, shown);
  draw_needs(shown);
  draw_occupancy(shown, architecture);
  ImGui::PopStyleVar(2);
}

}  // namespace kernelpad::gui
