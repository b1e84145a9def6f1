#include facet-depth.glsl;
#include fragment.glsl;

flat in int v_surface;

void main() {
#ifdef PAINTER
  if (v_place < 0.0) discard;
#endif
  emit(v_surface, facetDepth());
}
