#include "editor/editor_commands.h"

#include <algorithm>

#include "actions.h"
#include "commands.h"
#include "editor/documents.h"
#include "editor/find_bar.h"
#include "editor/headers.h"
#include "model/text/includes.h"

namespace kernelpad::gui {
namespace {

using namespace editing;

// Null until the document has been drawn.
const View* known_view(const App& app, const Document* document) {
  if (document == nullptr) {
    return nullptr;
  }
  const auto found = app.editors.by_document.find(document->id);
  return found != app.editors.by_document.end() ? found->second.view() : nullptr;
}

const View* shown_view(const App& app) {
  return known_view(app, shown_document(app));
}

// Its keys work wherever the keyboard is, since no text field has a use for them.
Command view_command(const char* name, std::vector<ImGuiKeyChord> keys, void (*action)(View&)) {
  const auto run = [action](App& app) {
    const Document& document = *shown_document(app);
    View& view = view_of(app, document);
    action(view);
    view.ask_for_keyboard();
    hand_over(app, document);
  };
  return {"Edit", name, std::move(keys), run,
          [](const App& app) { return shown_view(app) != nullptr; }};
}

std::optional<std::string> header_at_cursor(const App& app) {
  const View* view = shown_view(app);
  if (view == nullptr) {
    return std::nullopt;
  }
  const Text& text = view->code.text;
  const std::optional<Range> name = included_name(text.content(), text.cursor_line());
  return name ? std::optional(std::string(text.content().bytes(*name))) : std::nullopt;
}

void show_neighbour(App& app, int step) {
  const std::list<Document>& documents = app.workspace.documents();
  const auto count = std::ssize(documents);
  const auto index = std::distance(documents.begin(),
                                   std::ranges::find(documents, app.editors.shown, &Document::id));
  show_location(app, {std::next(documents.begin(), (index + step + count) % count)->path});
}

std::vector<Command> tab_commands() {
  const auto several = [](const App& app) { return app.workspace.documents().size() > 1; };
  return {
      {"File",
       "Close tab",
       {ctrl(ImGuiKey_W)},
       [](App& app) { close_document(app, *shown_document(app)); },
       [](const App& app) {
         return shown_document(app) != nullptr && can_close(app, *shown_document(app));
       }},
      {"View", "Next tab", {ctrl(ImGuiKey_Tab)}, [](App& app) { show_neighbour(app, 1); }, several},
      {"View",
       "Previous tab",
       {ctrl(shift(ImGuiKey_Tab))},
       [](App& app) { show_neighbour(app, -1); },
       several},
  };
}

}  // namespace

Command editing::command_of(const Binding& binding) {
  const auto target = binding.reach == Binding::Reach::window ? document_to_undo : shown_document;
  const auto run = [&binding, target](App& app) {
    const Document& document = *target(app);
    View& view = view_of(app, document);
    if (binding.reach != Binding::Reach::window) {
      view.ask_for_keyboard();
    } else if (!app.editors.have_keyboard) {
      view.field = Field::code;
    }
    run_binding(binding, view);
    hand_over(app, document);
  };
  const auto enabled = [&binding, target](const App& app) {
    const View* view = known_view(app, target(app));
    return view != nullptr &&
           binding.enabled((app.editors.have_keyboard ? view->focused() : view->code).text);
  };
  return {.menu = "Edit",
          .name = binding.name,
          .shortcuts = binding.keys,
          .run = binding.in_menu ? run : std::function<void(App&)>(),
          .enabled = enabled,
          .panel_takes_keys = true};
}

std::vector<Command> editor_commands() {
  std::vector<Command> commands = tab_commands();
  std::ranges::transform(bindings(), std::back_inserter(commands), command_of);
  commands.insert(
      commands.end(),
      {view_command("Find…", {ctrl(ImGuiKey_F)}, [](View& view) { open_bar(view, Bar::find); }),
       view_command("Find next", {ImGuiKey_F3}, [](View& view) { find_next(view, true); }),
       view_command("Find previous", {shift(ImGuiKey_F3)},
                    [](View& view) { find_next(view, false); }),
       view_command("Replace…", {ctrl(ImGuiKey_H)},
                    [](View& view) { open_bar(view, Bar::replace); }),
       view_command("Go to line…", {ctrl(ImGuiKey_G)},
                    [](View& view) { open_bar(view, Bar::go_to_line); }),
       {"Edit",
        "Open included header",
        {ImGuiKey_F12},
        [](App& app) { open_header(app, *shown_document(app), *header_at_cursor(app)); },
        [](const App& app) { return header_at_cursor(app).has_value(); }}});
  return commands;
}

}  // namespace kernelpad::gui
