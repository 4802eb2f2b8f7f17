#include <algorithm>
#include <cstring>
#include <regex>

#include <arpa/inet.h>
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "desktop.h"
#include "support/files.h"

namespace kernelpad {
namespace {

struct Spot {
  int x = 0;
  int y = 0;
};

// 0xRRGGBB, as the dark theme has them.
constexpr uint32_t wrong_color = 0xF4726C;
constexpr uint32_t unwritten_color = 0xEBB452;
constexpr uint32_t not_finite_color = 0xC49CF0;

// The pixels of an XWD file with 32 bits to each.
class Pixels {
 public:
  explicit Pixels(const std::filesystem::path& file) : bytes_(read_file(file)) {}

  int width() const { return static_cast<int>(header(4)); }
  uint32_t at(int x, int y) const {
    constexpr size_t bytes_per_color = 12;
    return word(header(0) + header(19) * bytes_per_color + y * header(12) + x * 4) & 0xFFFFFF;
  }

 private:
  uint32_t header(size_t field) const { return ntohl(word(4 * field)); }
  uint32_t word(size_t offset) const {
    uint32_t value = 0;
    std::memcpy(&value, &bytes_[offset], sizeof value);
    return value;
  }

  std::string bytes_;
};

class Buffers : public Desktop {
 protected:
  Buffers() { screen_size = "1280x720"; }

  void run(const std::string& source, const std::string& experiment) {
    scratch.write("k.cu", source);
    start({scratch.write("k.toml", experiment)});
    see("Compiled");
    press({"F5", "ctrl+9"});
    see("Go to index");
  }

  Spot place_of(const std::string& text) const {
    const Screen now = screen();
    const auto found = std::ranges::find(now.runs, text, &Screen::Run::text);
    return found != now.runs.end() ? Spot{found->x, found->y} : Spot{};
  }

  // The pixels of this colour between the controls and the legend, left to right, once there are
  // `least` of them.
  std::vector<Spot> find(uint32_t color, size_t least = 10) const {
    std::vector<Spot> spots;
    wait_until(fmt::format("{} pixels of {:06X}", least, color), [&] {
      const Pixels pixels(framebuffer());
      const Spot top = place_of("Go to index");
      const Spot legend = place_of("wrong");
      spots.clear();
      for (int x = std::max(legend.x - 40, 0); x < pixels.width(); ++x) {
        for (int y = top.y + 12; y < legend.y - 12; ++y) {
          if (pixels.at(x, y) == color) {
            spots.push_back({x, y});
          }
        }
      }
      return spots.size() >= least;
    });
    return spots;
  }

  Spot middle_of(uint32_t color) const {
    const std::vector<Spot> spots = find(color);
    return spots[spots.size() / 2];
  }

  void move_to(Spot spot) {
    xdotool({"mousemove", std::to_string(spot.x), std::to_string(spot.y)});
    wait_until("the mouse to arrive", [&] {
      const Screen now = screen();
      return now.mouse_x == spot.x && now.mouse_y == spot.y;
    });
  }

  void click_at(Spot spot) {
    move_to(spot);
    xdotool({"click", "1"});
  }

  void choose(const std::string& from, const std::string& to) {
    click(from);
    click(to);
    settle();
  }

  void go_to(const std::string& index) {
    click("Go to index");
    see("Go to index");
    type(index + '\n');
  }

  // The value that follows a dim label in the readout.
  std::string fact(const std::string& label) const {
    std::string value;
    wait_until("a value for '" + label + "'", [&] {
      const Screen now = screen();
      const auto found = std::ranges::find_if(
          now.runs, [&](const Screen::Run& run) { return run.text.starts_with(label + "  "); });
      value = found != now.runs.end() ? found->text.substr(label.size() + 2) : "…";
      return value != "…";
    });
    return value;
  }
};

std::string example(const char* name) {
  return read_file(std::filesystem::path(KERNELPAD_GUI).parent_path() /
                   "../share/kernelpad/kernels/examples" / name);
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

TEST_F(Buffers, AWrongTileOfAMatmulIsFoundAndMended) {
  const std::string right = example("matmul.cu");
  const std::string wrong =
      replaced(right, "= sum;", "= sum + (blockIdx.x == 7 && blockIdx.y == 4);");
  run(wrong, replaced(example("matmul.toml"), "matmul.cu", "k.cu"));
  see("Heat map");

  const std::vector<Spot> tile = find(wrong_color);
  EXPECT_LT(tile.back().x - tile.front().x, 24);
  click_at(middle_of(wrong_color));
  see("✘ failed");
  EXPECT_NEAR(std::stod(fact("got")) - std::stod(fact("expected")), 1, 1e-4);
  const std::regex in_the_tile(R"(c\[(6[4-9]|7\d), (11[2-9]|12[0-7])\])");
  EXPECT_TRUE(std::ranges::any_of(screen().runs, [&](const Screen::Run& run) {
    return std::regex_match(run.text, in_the_tile);
  }));

  // Zoomed in about the mouse, the tile fills the view, and its cells have their values.
  xdotool({"click", "--repeat", "14", "--delay", "10", "4"});
  find(wrong_color, 20'000);
  go_to("70, 120");
  see("c[70, 120]");
  settle();
  const std::string cell = fact("got").substr(0, 4);
  EXPECT_GE(std::ranges::count_if(
                screen().runs, [&](const Screen::Run& run) { return run.text.starts_with(cell); }),
            1);

  // A source that does not compile leaves the picture, which says that it is old.
  scratch.write("k.cu", replaced(right, "= sum;", "= oops;"));
  see("Older run");
  press({"F5"});
  see("Compile error");
  see("Older run · F5");

  const Spot row = place_of("70");
  scratch.write("k.cu", "// mended\n" + right);
  see("// mended");
  press({"F5"});
  see("✔ right");
  see_no("Older run");
  settle();
  EXPECT_THAT(find(wrong_color, 0), testing::IsEmpty());
  EXPECT_GT(row.y, 0);
  EXPECT_EQ(place_of("70").y, row.y);
}

constexpr const char* flat_source = R"(
__global__ void twice(const float* x, float* y, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n - 1) y[i] = i == 1000001 ? -7 : i == 3000003 ? sqrtf(-x[i]) : 2 * x[i];
})";

constexpr const char* flat_experiment = R"toml(source = "k.cu"
[vars]
n = "(1 << 22) + 2"
[buffers]
y = { type = "float", shape = "n" }
x = { type = "float", shape = "n", init = "i" }
[[launch]]
kernel = "twice"
grid = "ceil_div(n, 256)"
block = 256
args = ["x", "y", "n"]
[[check]]
buffer = "y"
equals = "2 * x[i]"
)toml";

TEST_F(Buffers, SingleMarksAmongMillionsShowAndAnswerToAClick) {
  run(flat_source, flat_experiment);
  for (const char* view : {"Plot", "Heat map"}) {
    choose("Plot", view);
    click_at(middle_of(unwritten_color));
    see("y[4194305]");
    see("got  unwritten");
    click_at(middle_of(not_finite_color));
    see("y[3000003]");
    click_at(middle_of(wrong_color));
    see("got  -7");
    see("expected  2000002");
  }

  click("Width");
  type("1000\n");
  see("3584");
  click("Before");
  find(unwritten_color, 3'000);
  click("After");

  choose("Heat map", "Histogram");
  see("1 unwritten");
  see("1 NaN or infinite");
  find(wrong_color);
}

TEST_F(Buffers, TheTableReachesEveryElement) {
  run(flat_source, flat_experiment);
  choose("Plot", "Table");
  see("value");
  press({"ctrl+shift+9"});
  see("y[1000001]");
  see("2000004");
  press({"Down"});
  see("y[1000002]");
  see("✔ right");
  click("NaN, ∞");
  see("y[3000003]");

  go_to("9999999");
  see("9999999 is past the last index, 4194305");
  fill("9999999", 0, "2\n");
  see("got  4");

  // The scrollbar is at the right edge, under the headings.
  const Spot heading = place_of("value");
  move_to({Pixels(framebuffer()).width() - 21, heading.y + 20});
  xdotool({"mousedown", "1"});
  move_to({Pixels(framebuffer()).width() - 21, 700});
  see("4194305");
  xdotool({"mouseup", "1"});
  see("8388608");

  click("Enlarge");
  see_no("Add launch");
  click("Shrink");
  see("Add launch");
}

TEST_F(Buffers, AMismatchLeadsToItsElementInAViewThatPansAndFits) {
  run(flat_source, flat_experiment);
  choose("Plot", "Heat map");
  const Spot fitted = middle_of(wrong_color);
  click("PTX");
  see_no("Go to index");
  click("y[1000001]");
  see("got  -7");
  settle();

  const Spot centred = middle_of(wrong_color);
  move_to(centred);
  xdotool({"mousedown", "1"});
  move_to({centred.x + 48, centred.y + 32});
  xdotool({"mouseup", "1"});
  settle();
  EXPECT_NEAR(middle_of(wrong_color).x, centred.x + 48, 3);

  click("8.39e6");
  see("in view");
  see_no("8.39e6");
  click("Fit");
  see("8.39e6");
  settle();
  EXPECT_NEAR(middle_of(wrong_color).x, fitted.x, 10);
}

TEST_F(Buffers, VectorsAndChannelsMakeColourImages) {
  run(R"(
__global__ void paint(uchar4* bytes, float* planes) {
  int i = blockIdx.x * 600 + threadIdx.x;
  bool left = threadIdx.x < 300;
  bytes[i] = left ? make_uchar4(255, 0, 0, 255) : make_uchar4(0, 0, 255, 255);
  planes[3 * i] = 0;
  planes[3 * i + 1] = 1;
  planes[3 * i + 2] = !left;
})",
      R"toml(source = "k.cu"
[buffers]
bytes = { type = "uchar4", shape = [400, 600] }
planes = { type = "float", shape = [400, 600, 3] }
[[launch]]
kernel = "paint"
grid = 400
block = 600
args = ["bytes", "planes"]
)toml");
  see("Image");
  EXPECT_LT(find(0x00FF00, 10'000).back().x, find(0x00FFFF, 10'000).front().x);
  move_to(middle_of(0x00FFFF));
  see("] = 0, 1, 1");

  click("planes");
  see("uchar4 [400, 600]");
  click("bytes");
  EXPECT_LT(find(0xFF0000, 10'000).back().x, find(0x0000FF, 10'000).front().x);
  const Spot blue = middle_of(0x0000FF);
  choose("Colour", ".z");
  EXPECT_NEAR(middle_of(0xFFFFFF).x, blue.x, 70);
  move_to(middle_of(0xFFFFFF));
  see("].z = 255");
}

}  // namespace
}  // namespace kernelpad
