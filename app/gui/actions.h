#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "app.h"

// What commands, panels and dialogs do to the App. They may throw Error, which the shell shows.
namespace kernelpad::gui {

using Action = std::function<void()>;

// Does it, and shows any error.
void attempt(App& app, const Action& action);

// Replace the documents without asking, and send them to the engine.
void open_file(App& app, const std::filesystem::path& path, Goal goal = Goal::compile);
void open_untitled(App& app);

// These ask about any unsaved text first.
void switch_to_file(App& app, const std::filesystem::path& path, Goal goal = Goal::compile);
void choose_file_to_open(App& app);
// Headers open in tabs; anything else replaces the documents.
void open_dropped_files(App& app, const std::vector<std::string>& paths);
void quit(App& app);

// Offers the text that a killed window left, if there is any. Returns whether there was.
bool offer_recovery(App& app);

// `then` follows only once every file has been written.
void save(App& app, const Action& then = {});
void save_as(App& app, const Action& then = {});

// Does something that drops the documents, after asking about any unsaved text.
void leave_documents(App& app, const Action& leave);

// A fork of the PTX that has not been edited can be made again.
bool has_text_to_lose(const App& app, const Document& document);

// Closes a header or the PTX fork, after asking about its unsaved text.
void close_document(App& app, const Document& document);

// Opens the file in a tab if need be, and puts the cursor there.
void show_location(App& app, const Location& where);
void show_next_problem(App& app);

void show_message(App& app, const std::string& title, const std::string& message);
// Needs no answer, and goes by itself.
void show_notice(App& app, std::string words);

}  // namespace kernelpad::gui
