#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "buffers/marks.h"
#include "buffers/views.h"
#include "model/buffers/series.h"
#include "run/layout.h"
#include "support/text.h"
#include "widgets/basics.h"

namespace kernelpad::gui::buffers {
namespace {

constexpr uint32_t bins = 4096;  // which are merged to suit the zoom
constexpr size_t label_digits = 8;
constexpr double headroom = 1.2;

// The bars that are drawn, with an axis that counts in them.
struct Chart {
  Bars bars;
  Axis x;

  std::optional<size_t> bar_at(double pixel) const {
    const double position = x.position(pixel);
    return position >= 0 && position < x.extent ? std::optional(static_cast<size_t>(position))
                                                : std::nullopt;
  }
};

Chart chart_of(const Bars& fine, const Axis& x) {
  const int level = level_for(x, em(0.4F));
  Chart chart = {merge_bars(fine, level)};
  chart.x = {static_cast<double>(chart.bars.counts.size()), x.pixels, std::ldexp(x.scale, level),
             std::ldexp(x.first, -level)};
  return chart;
}

ValueRange count_range(const Chart& chart) {
  const Interval visible = chart.x.visible();
  ValueRange range = {0, 1};
  for (uint64_t bar = visible.first; bar < visible.end; ++bar) {
    range.include(0, static_cast<double>(chart.bars.counts[bar]) * headroom);
  }
  return range;
}

std::vector<Texel> texels_of(const Chart& chart, const Canvas& canvas, const ValueRange& range) {
  // A count of one among millions still shows.
  const auto height = [&](uint64_t count, float least) {
    const double share = range.share(static_cast<double>(count));
    return texel_share(count > 0 ? std::max(share, least / canvas.size().y) : 0);
  };
  std::vector<Texel> texels(static_cast<size_t>(canvas.size().x));
  for (size_t column = 0; column < texels.size(); ++column) {
    const auto pixel = static_cast<double>(column);
    const std::optional<size_t> bar = chart.bar_at(pixel);
    if (bar && bar == chart.bar_at(pixel + em() / 16)) {
      texels[column] = {0, height(chart.bars.counts[*bar], em(0.125F)),
                        height(chart.bars.wrong_counts[*bar], em(0.5F)), 0};
    }
  }
  return texels;
}

void draw_ruler(const Canvas& canvas, const Bars& fine, const Axis& x) {
  // A whole number is in the middle of its bar.
  const double start = fine.first - (fine.whole ? 0.5 : 0);
  const auto value_at = [&](double pixel) {
    return start + std::clamp(x.position(pixel), 0.0, x.extent) * fine.width;
  };
  if (fine.counts.size() == 1) {
    draw_bottom_tick(canvas, x.pixel(0.5), short_number(fine.first, 2 * label_digits));
    return;
  }
  const double gap = std::max(em(4) / x.scale * fine.width, fine.whole ? 1.0 : 0.0);
  const ValueTicks ruler = value_ticks(value_at(0), value_at(x.pixels), gap, value_digits);
  for (const auto& [value, label] : ruler.ticks) {
    draw_bottom_tick(canvas, x.pixel((value - start) / fine.width), label);
  }
  if (!ruler.base.empty()) {
    draw_label(canvas.area.Max - ImVec2(em(0.4F), em(0.4F)), {1, 1}, "from " + ruler.base,
               Tone::dim);
  }
}

void describe_bar(const Bars& bars, size_t bar) {
  const double from = bars.first + static_cast<double>(bar) * bars.width;
  const double to = from + bars.width - (bars.whole ? 1 : 0);
  const size_t digits = bars.whole ? 2 * label_digits : label_digits;
  const uint64_t wrong = bars.wrong_counts[bar];
  mouse_note(fmt::format("{}{}: {}", short_number(from, digits),
                         bars.whole && bars.width == 1 ? "" : " to " + short_number(to, digits),
                         counted(bars.counts[bar], "element")),
             wrong > 0 ? grouped(wrong) + " wrong" : "", Tone::bad);
}

// The mean, and the elements that are in no bar.
void draw_summary(const Canvas& canvas, const Histogram& histogram) {
  ImVec2 place = canvas.area.Min + ImVec2(em(0.5F), em(0.1F));
  const auto add = [&](const std::string& words, Tone tone) {
    if (place.x + text_width(words) > canvas.area.Max.x) {
      place = {canvas.area.Min.x + em(0.5F), place.y + em(1.2F)};
    }
    draw_label(place, {}, words, tone);
    place.x += text_width(words) + em();
  };
  if (!std::isnan(histogram.values.mean)) {
    add("mean " + short_number(histogram.values.mean, label_digits), Tone::dim);
  }
  for (const auto& [count, bit] : {std::pair{histogram.unwritten, mark::unwritten},
                                   {histogram.not_finite, mark::not_finite}}) {
    if (count > 0) {
      add(fmt::format("{} {}", grouped(count), look_of(bit).sentence), look_of(bit).tone);
    }
  }
}

void draw_bars(const Scene& scene, const Canvas& canvas, const Histogram& histogram) {
  const Bars fine = bars_of(histogram, !is_real(scene.member().kind));
  Camera& camera = scene.view.histogram;
  camera.arrange({static_cast<double>(fine.counts.size()), 0}, {canvas.size(), em(0.5F), em(3)});
  canvas.steer(camera);

  const Chart chart = chart_of(fine, camera.x());
  const ValueRange range = count_range(chart);
  draw_value_ruler(canvas, range, 1);
  scene.state.painter.draw_columns(canvas.area, texels_of(chart, canvas, range), {});
  draw_ruler(canvas, fine, camera.x());
  if (const std::optional<size_t> bar =
          canvas.mouse ? chart.bar_at(canvas.mouse->x) : std::nullopt) {
    describe_bar(chart.bars, *bar);
  }
}

}  // namespace

Pointed draw_histogram(const Scene& scene, const ImRect& area) {
  const Canvas canvas(scene, {area.Min + ImVec2(ruler_width(value_digits), 0),
                              area.Max - ImVec2(0, ruler_height())});
  const Fetched* fetched =
      scene.cache.get({scene.contents(), HistogramQuery{scene.member().offset, bins}});
  if (fetched == nullptr) {
    return {};
  }
  const auto& histogram = std::get<Histogram>(fetched->what);
  if (std::isnan(histogram.values.least)) {
    draw_words(canvas.area.GetCenter(), {0.5F, 0.5F}, "No element has a value.", Tone::dim);
  } else {
    draw_bars(scene, canvas, histogram);
  }
  draw_summary(canvas, histogram);
  return {};
}

}  // namespace kernelpad::gui::buffers
