#pragma once

#include "app.h"
#include "editor/view.h"

// What keeps the views and the App's documents in step.
namespace kernelpad::gui::editing {

// Null if the tab in front is not text.
const Document* shown_document(const App& app);
// The one that has the keyboard; or else, as after a change in the form, the one changed last.
const Document* document_to_undo(const App& app);
// Whether it is a header or the PTX fork.
bool can_close(const App& app, const Document& document);

View& view_of(App& app, const Document& document);
// Gives a document its view's edits. It is for deferred actions, not for panels.
void hand_over(App& app, const Document& document);

// Brings every view's text and marks up to date, shown or not, and picks the tab in front.
void follow_documents(App& app);

}  // namespace kernelpad::gui::editing
