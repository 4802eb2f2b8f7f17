#version 330 core

// The start of every fragment shader: its inputs, and how marked elements look.
uniform usampler2D data;
uniform vec2 size;     // of the rectangle, in pixels
uniform float stroke;  // the width of a thin line, in pixels
uniform vec4 wrong_color;
uniform vec4 unwritten_color;
uniform vec4 not_finite_color;
uniform vec4 pattern_color;

in vec2 position;
out vec4 color;

const uint wrong = 1u;
const uint unwritten = 2u;
const uint not_finite = 4u;
const uint any_fault = 7u;
const float full = 65535.0;  // the data's value for 1

// Each kind has a pattern as well as a colour: crosses, stripes or dots. Stripes and dots take the
// colour of the wrong elements if there are those too.
vec4 mark_color(uint marks) {
  ivec2 pixel = ivec2(gl_FragCoord.xy / stroke);
  int rising = (pixel.x - pixel.y) & 7;
  int falling = (pixel.x + pixel.y) & 7;
  bool also_wrong = (marks & wrong) != 0u;
  if ((marks & unwritten) != 0u) {
    vec4 stripes = also_wrong ? wrong_color : mix(unwritten_color, pattern_color, 0.6);
    return rising < (also_wrong ? 4 : 2) ? stripes : unwritten_color;
  }
  if ((marks & not_finite) != 0u) {
    vec4 dots = mix(wrong_color, pattern_color, also_wrong ? 0.4 : 1.0);
    return (pixel.x & 3) < 2 && (pixel.y & 3) < 2 ? dots : not_finite_color;
  }
  return mix(wrong_color, pattern_color, rising == 0 || falling == 0 ? 0.5 : 0.0);
}
