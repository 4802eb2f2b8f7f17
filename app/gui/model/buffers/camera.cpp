#include "model/buffers/camera.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace kernelpad::gui::buffers {
namespace {

// A thin buffer is stretched to this share of the room, or it would be a line.
constexpr double least_share = 1.0 / 6;
constexpr int most_ticks = 100;

}  // namespace

Interval Axis::visible() const {
  return {static_cast<uint64_t>(std::clamp(std::floor(first), 0.0, extent)),
          static_cast<uint64_t>(std::clamp(std::ceil(first + span()), 0.0, extent))};
}

void Axis::scroll_to(double position) {
  first = std::clamp(position, 0.0, std::max(extent - span(), 0.0));
}

void Axis::scroll_into_view(uint64_t element) {
  const auto start = static_cast<double>(element);
  scroll_to(std::min(std::max(first, start + 1 - span()), start));
}

void Camera::arrange(Point extent, const Room& room) {
  room_ = room;
  x_.extent = extent.x;
  y_.extent = extent.y;
  x_.pixels = room.pixels.x;
  y_.pixels = room.pixels.y;
  set_scale(zoom_);
  pan({});
}

void Camera::fit() {
  set_scale(0);
  pan({});
}

void Camera::zoom(double factor, Point pixel) {
  const Point anchor = {x_.position(pixel.x), y_.position(pixel.y)};
  set_scale(std::max(zoom_, fitted_scale()) * factor);
  pan({pixel.x - x_.pixel(anchor.x), pixel.y - y_.pixel(anchor.y)});
}

void Camera::pan(Point pixels) {
  x_.first -= pixels.x / x_.scale;
  y_.first -= pixels.y / y_.scale;
  keep_in_bounds(x_);
  keep_in_bounds(y_);
}

void Camera::reveal(Point position, double least_scale) {
  const bool too_small = std::max(zoom_, fitted_scale()) < least_scale;
  if (too_small) {
    set_scale(least_scale);
  }
  const auto shift = [&](const Axis& axis, double wanted) {
    const double pixel = axis.pixel(wanted);
    return too_small || pixel < 0 || pixel > axis.pixels ? axis.pixels / 2 - pixel : 0;
  };
  pan({shift(x_, position.x), shift(y_, position.y)});
}

double Camera::fitted_scale() const {
  const auto filling = [&](const Axis& axis) {
    return std::max(axis.pixels - 2 * room_.margin, 1.0) / std::max(axis.extent, 1.0);
  };
  return y_.extent > 0 ? std::min(filling(x_), filling(y_)) : filling(x_);
}

void Camera::set_scale(double scale) {
  const double least = fitted_scale();
  scale = std::max(std::min(scale, room_.largest_scale), least);
  zoom_ = scale > least ? scale : 0;
  for (Axis* axis : {&x_, &y_}) {
    axis->scale = std::max(scale, least_share * axis->pixels / std::max(axis->extent, 1.0));
  }
}

void Camera::keep_in_bounds(Axis& axis) const {
  const double least = -room_.margin / axis.scale;
  const double most = axis.extent - axis.span() - least;
  axis.first = least < most ? std::clamp(axis.first, least, most) : (least + most) / 2;
}

std::vector<double> round_ticks(double least, double most, double gap) {
  const double power = std::pow(10.0, std::floor(std::log10(gap)));
  double step = 10 * power;
  for (const double multiple : {5.0, 2.0, 1.0}) {
    step = multiple * power >= gap ? multiple * power : step;
  }
  std::vector<double> ticks;
  const double first = std::ceil(least / step);
  for (int tick = 0; tick < most_ticks && (first + tick) * step <= most; ++tick) {
    ticks.push_back((first + tick) * step);
  }
  return ticks;
}

std::vector<uint64_t> index_ticks(const Axis& axis, double gap) {
  const uint64_t step = std::bit_ceil(static_cast<uint64_t>(std::ceil(gap / axis.scale)));
  const Interval visible = axis.visible();
  std::vector<uint64_t> ticks;
  for (uint64_t tick = (visible.first + step - 1) / step * step; tick < visible.end; tick += step) {
    ticks.push_back(tick);
  }
  return ticks;
}

}  // namespace kernelpad::gui::buffers
