// A buffer from left to right, with a texel of marks for each cell, in rows. Each pixel looks at
// every cell under it and beside it, so that one bad cell shows at any width.
uniform float cell_count;
uniform vec4 right_color;

void main() {
  int row_length = textureSize(data, 0).x;
  float reach = 1.5 * stroke / size.x;
  int first = max(int((position.x - reach) * cell_count), 0);
  int last = min(int((position.x + reach) * cell_count), int(cell_count) - 1);
  uint marks = 0u;
  for (int cell = first; cell <= last; ++cell) {
    marks |= texelFetch(data, ivec2(cell % row_length, cell / row_length), 0).a;
  }

  // Where some are wrong and some unwritten, each kind gets half.
  if ((marks & wrong) != 0u && position.y < 0.5) {
    marks = wrong;
  }
  color = marks != 0u ? mark_color(marks) : right_color;
}
