// Part of one tile of a heat map or an image. A texel has three channels and its cell's marks.
uniform vec4 part;  // left, top, right and bottom, in texels
uniform float is_heat_map;
uniform vec4 low_color;
uniform vec4 middle_color;
uniform vec4 high_color;
uniform vec4 outline_color;

const uint no_value = 8u;

uvec4 texel_at(vec2 place) {
  return texelFetch(data, clamp(ivec2(place), ivec2(0), textureSize(data, 0) - 1), 0);
}

bool is_marked(vec2 place) {
  return (texel_at(place).a & any_fault) != 0u;
}

vec4 heat(float share) {
  return share < 0.5 ? mix(low_color, middle_color, 2.0 * share)
                     : mix(middle_color, high_color, 2.0 * share - 1.0);
}

void main() {
  // The nudge keeps an edge straight where it runs through the middles of pixels.
  vec2 place = mix(part.xy, part.zw, position) + 1.0 / 1024.0;
  uvec4 texel = texel_at(place);
  if ((texel.a & any_fault) != 0u) {
    vec2 reach = (part.zw - part.xy) / size * stroke;
    bool inside = is_marked(place + reach) && is_marked(place - reach) &&
                  is_marked(place + vec2(reach.x, -reach.y)) &&
                  is_marked(place - vec2(reach.x, -reach.y));
    color = inside ? mark_color(texel.a) : outline_color;
  } else if ((texel.a & no_value) != 0u) {
    discard;
  } else {
    vec3 value = vec3(texel.rgb) / full;
    color = is_heat_map > 0.0 ? heat(value.r) : vec4(value, 1.0);
  }
}
