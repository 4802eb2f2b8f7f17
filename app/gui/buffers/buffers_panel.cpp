#include <algorithm>

#include <fmt/format.h>

#include "app.h"
#include "buffers/elements.h"
#include "buffers/marks.h"
#include "buffers/views.h"
#include "widgets/basics.h"

namespace kernelpad::gui::buffers {
namespace {

const BufferInfo* find_buffer(const Sitting& sitting, const std::string& name) {
  const std::vector<BufferInfo>& buffers = sitting.cache.buffers();
  const auto found = std::ranges::find(buffers, name, &BufferInfo::name);
  return found != buffers.end() ? &*found : nullptr;
}

void show_member(View& view, const std::string& path) {
  const auto found = std::ranges::find(view.members, path, &Member::path);
  view.member = found != view.members.end() ? found - view.members.begin() : 0;
}

// One that failed a check; or else the one on show, one that is checked, an output, or the last.
void choose_buffer(Sitting& sitting, const std::vector<CheckReport>& checks) {
  if (sitting.picked && find_buffer(sitting, sitting.shown) != nullptr) {
    return;
  }
  const auto merit = [&](const BufferInfo& buffer) {
    bool failed = false;
    bool checked = false;
    for (const CheckReport& check : checks) {
      checked |= check.buffer == buffer.name;
      failed |= check.buffer == buffer.name && !check.passed;
    }
    return std::tuple(failed, buffer.name == sitting.shown, checked, buffer.is_output,
                      element_count(buffer), &buffer);
  };
  sitting.shown = std::ranges::max_element(sitting.cache.buffers(), {}, merit)->name;
}

void adopt_run(Sitting& sitting, const Runner& runner) {
  sitting.cache.begin_run(runner.buffers_revision(), runner.buffers());
  sitting.text_revision.reset();
  sitting.hunt.reset();
  sitting.notice.clear();
  const std::vector<CheckReport>& checks = runner.result()->report.checks;
  for (const BufferInfo& buffer : runner.buffers()) {
    View& view = sitting.views[buffer.name];
    std::string path = view.members.empty() ? "" : view.members[view.member].path;
    for (const CheckReport& check : checks) {
      if (!view.kind && check.buffer == buffer.name && !check.first.empty()) {
        path = check.first.front().field;
      }
    }
    view.members = members_of(buffer.type);
    show_member(view, path);
    if (view.selected >= element_count(buffer)) {
      view.selected.reset();
    }
  }
  choose_buffer(sitting, checks);
}

// A run that leaves no buffers, as when its source does not compile, leaves the last picture up.
void follow_runner(Sitting& sitting, const App& app) {
  const Runner& runner = app.runner;
  if (!runner.result() || sitting.file != app.workspace.request_file()) {
    sitting.cache.begin_run(0, {});
    sitting = {.file = app.workspace.request_file(), .cache = std::move(sitting.cache)};
  }
  if (runner.buffers().empty() || !runner.result()) {
    return;
  }
  if (runner.buffers_revision() != sitting.cache.revision()) {
    adopt_run(sitting, runner);
  }
  if (runner.result()->goal == Goal::run && !runner.stale(app.workspace)) {
    sitting.text_revision = app.workspace.revision();
  }
}

// Whether the buffers are not what the text on screen gives.
bool is_outdated(const Sitting& sitting, const App& app) {
  return app.runner.progress() || app.runner.buffers().empty() || app.runner.stale(app.workspace) ||
         sitting.text_revision != app.workspace.revision();
}

void take_wanted_element(State& state, const MismatchStrip& strip) {
  const auto wanted = std::exchange(state.wanted_element, std::nullopt);
  const BufferInfo* buffer = wanted ? find_buffer(state.sitting, wanted->first) : nullptr;
  if (buffer != nullptr && wanted->second < element_count(*buffer)) {
    state.sitting.shown = buffer->name;
    state.sitting.before = false;
    if (View& view = state.sitting.views[buffer->name]; view.kind == ViewKind::histogram) {
      view.kind.reset();
    }
    Scene(state, strip, *buffer).select(wanted->second, Reveal::zoom);
  }
}

void continue_hunt(const Scene& scene) {
  if (std::exchange(scene.state.wants_next_fault, false)) {
    scene.hunt_next(any_fault);
  }
  std::optional<Hunt>& hunt = scene.sitting.hunt;
  if (!hunt) {
    return;
  }
  const bool ended = hunt->search.advance(scene.cache, scene.layer());
  const std::string problem = scene.cache.take_lookups().problem;
  if (const std::optional<uint64_t> found = hunt->search.found()) {
    scene.select(*found, hunt->reveal);
  } else if (ended || !problem.empty()) {
    const uint8_t wanted = hunt->search.wanted();
    scene.sitting.notice =
        ended ? fmt::format("No element of {}{} is {}", scene.buffer.name,
                            scene.shows_colors() ? "" : scene.member().path,
                            wanted == any_fault ? "marked" : look_of(wanted).sentence)
              : "Cannot search: " + problem;
    hunt.reset();
  }
}

Pointed draw_view(const Scene& scene, const ImRect& area) {
  switch (scene.kind) {
    case ViewKind::table:
      return draw_table(scene, area);
    case ViewKind::plot:
      return draw_plot(scene, area);
    case ViewKind::histogram:
      return draw_histogram(scene, area);
    default:
      return draw_map(scene, area);
  }
}

// Dims a picture that is not this text's result, and says what it waits for.
void draw_status(const App& app, const ImRect& area, const BufferCache::Lookups& lookups,
                 bool outdated) {
  const ImVec2 top = {area.GetCenter().x, area.Min.y + em(0.15F)};
  if (outdated || lookups.older) {
    ImGui::GetWindowDrawList()->AddRectFilled(area.Min, area.Max, color(Tone::paper, 0.4F));
    const bool updating = app.runner.progress() || !outdated;
    draw_label(top, {0.5F, 0}, updating ? "Older run · updating…" : "Older run · F5 runs again",
               Tone::warning);
  } else if (!lookups.problem.empty()) {
    ImGui::SetCursorScreenPos({area.Min.x, area.GetCenter().y});
    wrapped_text("Cannot show this: " + lookups.problem + '.', Tone::warning);
  } else if (lookups.missing) {
    draw_label(top, {0.5F, 0}, "Loading…", Tone::dim);
  }
}

void answer_mouse(const Scene& scene, const Pointed& pointed) {
  if (pointed.clicked && pointed.search) {
    scene.sitting.hunt = {*pointed.search};
  } else if (pointed.clicked && pointed.index) {
    scene.select(*pointed.index, Reveal::no);
  }
  if (scene.kind == ViewKind::table || (!pointed.index && pointed.marks == 0)) {
    return;
  }
  const std::optional<Element> element =
      pointed.index ? find_element(scene, *pointed.index, scene.sitting.before) : std::nullopt;
  const MarkLook look = look_of(pointed.marks);
  const bool on_it = element && (element->marks & look.bit) != 0;
  mouse_note(pointed.index ? describe_element(scene, *pointed.index) : "",
             pointed.marks == 0 ? "" : fmt::format("{}{}", on_it ? "" : "nearby: ", look.sentence),
             look.tone);
}

void draw_buffer(App& app, const Scene& scene) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size = ImGui::GetContentRegionAvail() - ImVec2(0, readout_height());
  const ImRect area = {ImFloor(corner), ImFloor(corner + ImMax(size, {em(14), em(4)}))};
  const bool outdated = is_outdated(scene.sitting, app);
  continue_hunt(scene);
  const Pointed pointed = draw_view(scene, area);
  scene.view.reveal = Reveal::no;
  draw_status(app, area, scene.cache.take_lookups(), outdated);
  answer_mouse(scene, pointed);
  ImGui::SetCursorScreenPos({area.Min.x, area.Max.y + ImGui::GetStyle().ItemSpacing.y});
  draw_readout(app, scene, outdated);
}

void draw_empty(const Runner& runner) {
  if (runner.progress()) {
    empty_state("The buffers appear here when the run ends.");
  } else if (runner.result() && runner.result()->goal == Goal::run) {
    empty_state(
        "This run left no buffers. Mend its problems, or give the kernel a buffer, and press F5.");
  } else {
    empty_state("Press F5 to run, and the buffers appear here.");
  }
}

}  // namespace

void draw_panel(App& app, State& state) {
  Sitting& sitting = state.sitting;
  follow_runner(sitting, app);
  take_wanted_element(state, app.mismatch_strip);
  if (sitting.cache.buffers().empty()) {
    draw_empty(app.runner);
    return;
  }
  std::vector<BufferAnswer> answers = app.runner.take_answers();
  if (!answers.empty()) {
    app.deferred.emplace_back();  // earns the frames in which a tooltip finds its new size
  }
  sitting.cache.begin_frame(std::move(answers));
  state.painter.begin_frame();
  const auto scene = [&] {
    return Scene(state, app.mismatch_strip, *find_buffer(sitting, sitting.shown));
  };
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.2F), 0});
  ImGui::BeginChild("buffers", {},
                    ImGuiChildFlags_NavFlattened | ImGuiChildFlags_AlwaysUseWindowPadding,
                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar();
  draw_controls(scene(), app.runner.result()->report.checks);
  draw_buffer(app, scene());
  ImGui::EndChild();
  if (std::vector<BufferQuery> queries = sitting.cache.end_frame(); !queries.empty()) {
    app.runner.ask(std::move(queries));
  }
}

}  // namespace kernelpad::gui::buffers
