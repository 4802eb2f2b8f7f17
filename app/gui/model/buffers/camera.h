#pragma once

#include <cstdint>

// Which part of a buffer is on screen. Positions are in elements, and element i lies between i and
// i + 1. They are doubles, since a float cannot tell the elements of a large buffer apart.
namespace kernelpad::gui::buffers {

struct Point {
  double x = 0;
  double y = 0;
};

// From `first` up to, but not including, `end`.
struct Interval {
  uint64_t first = 0;
  uint64_t end = 0;
};

struct Axis {
  double extent = 0;  // elements in all
  double pixels = 1;
  double scale = 1;  // pixels to an element
  double first = 0;  // the position at pixel 0

  double pixel(double position) const { return (position - first) * scale; }
  double position(double pixel) const { return first + pixel / scale; }
  double span() const { return pixels / scale; }
  // The elements that are at least partly on screen.
  Interval visible() const;

  // Keeps the first element from moving right of pixel 0, and the last left of the far edge.
  void scroll_to(double position);
  // Scrolls as little as brings the whole element on screen.
  void scroll_into_view(uint64_t element);
};

// Zooms and pans over rows and columns, or over columns alone.
class Camera {
 public:
  struct Room {
    Point pixels;
    double margin = 0;         // pixels around the fitted buffer
    double largest_scale = 1;  // unless the fitted buffer's is larger
  };

  // Call it before the rest, whenever the buffer or the room may have changed. A fitted view stays
  // fitted, and any other keeps its place. With no rows, there is only the x axis.
  void arrange(Point extent, const Room& room);

  void fit();
  // What is under the pixel stays there.
  void zoom(double factor, Point pixel);
  void pan(Point pixels);
  // Centres the position if it is off screen.
  void reveal(Point position);
  // Zooms in to `least_scale` if need be.
  void centre_on(Point position, double least_scale);

  const Axis& x() const { return x_; }
  const Axis& y() const { return y_; }
  bool fitted() const { return zoom_ == 0; }

 private:
  double fitted_scale() const;
  void set_scale(double scale);
  void keep_in_bounds(Axis& axis) const;

  Axis x_;
  Axis y_;
  Room room_;
  double zoom_ = 0;  // pixels to an element, or 0 when fitted
};

}  // namespace kernelpad::gui::buffers
