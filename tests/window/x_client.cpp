#include "x_client.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <poll.h>

namespace kernelpad {
namespace {

struct Connection {
  explicit Connection(const std::string& setting)
      : display(XOpenDisplay(setting.substr(setting.find('=') + 1).c_str())) {
    if (display == nullptr) {
      throw std::runtime_error("cannot reach " + setting);
    }
  }
  ~Connection() { XCloseDisplay(display); }

  Atom atom(const char* name) const { return XInternAtom(display, name, False); }

  void set_text(Window window, Atom property, Atom type, const std::string& text) const {
    XChangeProperty(display, window, property, type, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(text.data()),
                    static_cast<int>(text.size()));
  }

  void send(Window window, const char* message, std::array<unsigned long, 5> values) const {
    XEvent event = {
        .xclient = {
            .type = ClientMessage, .window = window, .message_type = atom(message), .format = 32}};
    std::ranges::copy(values, event.xclient.data.l);
    XSendEvent(display, window, False, NoEventMask, &event);
  }

  XEvent wait_for(int type) const {
    constexpr int patience_ms = 60'000;
    XEvent event = {};
    while (XCheckTypedEvent(display, type, &event) == False) {
      if (pollfd wait = {ConnectionNumber(display), POLLIN}; poll(&wait, 1, patience_ms) == 0) {
        throw std::runtime_error("the window did not answer the drop");
      }
    }
    return event;
  }

  Display* display;
};

}  // namespace

void set_screen_dpi(const std::string& display, int dpi) {
  const Connection x(display);
  x.set_text(DefaultRootWindow(x.display), XA_RESOURCE_MANAGER, XA_STRING,
             "Xft.dpi:\t" + std::to_string(dpi) + '\n');
}

void drop_file(const std::string& display, unsigned long window,
               const std::filesystem::path& file) {
  constexpr unsigned long xdnd_version = 5UL << 24;
  const Connection x(display);
  const Window source =
      XCreateSimpleWindow(x.display, DefaultRootWindow(x.display), 0, 0, 1, 1, 0, 0, 0);
  XSetSelectionOwner(x.display, x.atom("XdndSelection"), source, CurrentTime);
  x.send(window, "XdndEnter", {source, xdnd_version, x.atom("text/uri-list")});
  x.send(window, "XdndDrop", {source, 0, CurrentTime});

  const XSelectionRequestEvent request = x.wait_for(SelectionRequest).xselectionrequest;
  x.set_text(request.requestor, request.property, request.target,
             "file://" + file.string() + "\r\n");
  XEvent reply = {.xselection = {.type = SelectionNotify,
                                 .requestor = request.requestor,
                                 .selection = request.selection,
                                 .target = request.target,
                                 .property = request.property}};
  XSendEvent(x.display, request.requestor, False, NoEventMask, &reply);
  x.wait_for(ClientMessage);  // XdndFinished
}

void ask_to_close(const std::string& display, unsigned long window) {
  const Connection x(display);
  x.send(window, "WM_PROTOCOLS", {x.atom("WM_DELETE_WINDOW")});
}

}  // namespace kernelpad
