// A plot or a histogram. A texel for each column of pixels has the bottom and the top of the ink,
// the top of its wrong part, and the column's marks. Heights run from 0 to `full`, and a column
// whose bottom is above its top has no ink.
uniform vec4 ink_color;
uniform float thickening;  // in pixels, on every side of the ink
uniform float lane;        // the height of the band of marks along the top, in pixels

uvec4 column_at(float pixel) {
  int count = textureSize(data, 0).x;
  return texelFetch(data, ivec2(clamp(int(pixel / size.x * count), 0, count - 1), 0), 0);
}

// How much of the pixel at this height the column's ink covers.
float coverage(uvec4 column, float height) {
  vec2 ink = vec2(column.rg) / full * size.y;
  float inside = min(height - ink.x, ink.y - height) + thickening + 0.5;
  return column.r > column.g ? 0.0 : clamp(inside, 0.0, 1.0);
}

void main() {
  vec2 pixel = position * size;
  float height = size.y - pixel.y;
  uvec4 column = column_at(pixel.x);
  if (column.a != 0u && pixel.y < lane) {
    color = mark_color(column.a);
    return;
  }
  if (height < float(column.b) / full * size.y) {
    color = mark_color(wrong);
    return;
  }
  float ink = max(coverage(column, height), coverage(column_at(pixel.x - thickening), height));
  color = column.a != 0u ? vec4(mark_color(column.a).rgb, mix(0.15, ink_color.a, ink))
                         : vec4(ink_color.rgb, ink * ink_color.a);
}
