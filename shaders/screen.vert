// One triangle that covers the whole picture.
layout(location = 0) in int a_vertex;

void main() {
  gl_Position = vec4(a_vertex == 1 ? 3.0 : -1.0, a_vertex == 2 ? 3.0 : -1.0, 0.0, 1.0);
}
