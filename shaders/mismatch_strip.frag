#version 330 core

// A buffer from left to right. Each pixel looks at every cell under it and beside it, so that one
// bad cell shows at any width.
uniform usampler2D cells;  // in rows; bit 0: some element is wrong; bit 1: some is unwritten
uniform int cell_count;
uniform float width;  // in pixels
uniform vec4 right_color;
uniform vec4 wrong_color;
uniform vec4 unwritten_color;

in vec2 position;
out vec4 color;

void main() {
  int row_length = textureSize(cells, 0).x;
  float reach = 1.5 / width;
  int first = max(int((position.x - reach) * cell_count), 0);
  int last = min(int((position.x + reach) * cell_count), cell_count - 1);
  uint marks = 0u;
  for (int cell = first; cell <= last; ++cell) {
    marks |= texelFetch(cells, ivec2(cell % row_length, cell / row_length), 0).r;
  }

  // Stripes tell unwritten from wrong without colour. Where there are both, each gets half.
  bool wrong = (marks & 1u) != 0u;
  bool unwritten = (marks & 2u) != 0u && (!wrong || position.y < 0.5);
  float stripe = mod(gl_FragCoord.x + gl_FragCoord.y, 8.0) < 6.0 ? 1.0 : 0.55;
  color = unwritten ? vec4(unwritten_color.rgb * stripe, 1.0) : wrong ? wrong_color : right_color;
}
