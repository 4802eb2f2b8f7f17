#include "buffers/elements.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include <fmt/ranges.h>

#include "model/buffers/labels.h"
#include "run/scalars.h"

namespace kernelpad::gui::buffers {
namespace {

constexpr uint64_t page_bytes = 4096;

ElementsQuery page_of(const Scene& scene, uint64_t index) {
  const uint64_t length = std::max<uint64_t>(page_bytes / scene.buffer.type.bytes, 1);
  const uint64_t first = index - index % length;
  return {first, std::min(length, scene.grid.elements - first)};
}

}  // namespace

Scalar Element::value(const Member& member) const {
  uint64_t bits = 0;
  std::memcpy(&bits, &bytes[member.offset], member.bytes);
  return decode_scalar(member.kind, member.bytes, bits);
}

uint8_t Element::marks_of(const Member& member) const {
  return std::isfinite(as_double(value(member))) ? marks & ~mark::not_finite : marks;
}

std::string Element::text(const Member& member) const {
  if ((marks & mark::unwritten) != 0) {
    return "unwritten";
  }
  if (member.kind == TypeKind::pointer) {
    return fmt::format("{:#x}", std::get<uint64_t>(value(member)));
  }
  return to_string(value(member));
}

std::string Element::text(const Member& member, size_t characters) const {
  std::string whole = text(member);
  if (whole.size() <= characters) {
    return whole;
  }
  return (marks & mark::unwritten) != 0 ? "—" : short_number(as_double(value(member)), characters);
}

std::optional<Element> find_element(const Scene& scene, uint64_t index, bool before) {
  const ElementsQuery page = page_of(scene, index);
  const Fetched* fetched = scene.cache.get({{scene.buffer.name, before}, page});
  if (fetched == nullptr) {
    return std::nullopt;
  }
  const auto& elements = std::get<Elements>(fetched->what);
  const uint64_t size = scene.buffer.type.bytes;
  return Element{std::span(elements.bytes).subspan((index - page.first) * size, size),
                 elements.marks[index - page.first]};
}

void prefetch_element(const Scene& scene, uint64_t index) {
  scene.cache.prefetch({scene.contents(), page_of(scene, index)});
}

std::string describe_element(const Scene& scene, uint64_t index) {
  const bool whole_vector = scene.shows_colors() && scene.grid.group == 1;
  const std::span<const Member> members =
      whole_vector ? std::span(scene.view.members) : std::span(&scene.member(), 1);
  std::vector<std::string> values;
  for (uint64_t channel = 0; channel < scene.grid.group; ++channel) {
    const std::optional<Element> element =
        find_element(scene, index + channel, scene.sitting.before);
    for (const Member& member : members) {
      values.push_back(element ? element->text(member) : "…");
    }
  }
  const std::string name =
      scene.grid.group > 1
          ? fmt::format("{}[{}, {}]", scene.buffer.name, scene.grid.row_of(index),
                        scene.grid.column_of(index))
          : element_name(scene.buffer, index) + (whole_vector ? "" : scene.member().path);
  return fmt::format("{} = {}", name, fmt::join(values, ", "));
}

double as_double(const Scalar& value) {
  return std::visit([](auto number) { return static_cast<double>(number); }, value);
}

}  // namespace kernelpad::gui::buffers
