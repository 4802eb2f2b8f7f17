#version 330 core

// One triangle that covers the viewport, with no vertex buffer.
out vec2 position;  // from (0, 0) at the top left to (1, 1)

void main() {
  position = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  gl_Position = vec4(position.x * 2.0 - 1.0, 1.0 - position.y * 2.0, 0.0, 1.0);
}
