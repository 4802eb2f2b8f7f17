#include "model/buffers/camera.h"

#include <algorithm>
#include <cmath>

namespace kernelpad::gui::buffers {
namespace {

// A thin buffer is stretched to this share of the room, or it would be a line.
constexpr double least_share = 1.0 / 6;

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

void Camera::reveal(Point position) {
  const auto shows = [](const Axis& axis, double wanted) {
    return axis.extent == 0 || (axis.pixel(wanted) >= 0 && axis.pixel(wanted) <= axis.pixels);
  };
  if (!shows(x_, position.x) || !shows(y_, position.y)) {
    centre_on(position, 0);
  }
}

void Camera::centre_on(Point position, double least_scale) {
  set_scale(std::max(zoom_, least_scale));
  pan({x_.pixels / 2 - x_.pixel(position.x), y_.pixels / 2 - y_.pixel(position.y)});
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

}  // namespace kernelpad::gui::buffers
