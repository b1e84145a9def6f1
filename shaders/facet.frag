#include facet-depth.glsl;
#include fragment.glsl;

flat in int v_surface;

void main() {
  emit(v_surface, facetDepth());
}
