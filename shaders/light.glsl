// The twin of src/software/light.ts.
#include packed.glsl;
#include table.glsl;

uniform ivec3 u_sun;
uniform ivec3 u_sky;
uniform int u_ambient;
uniform isampler2D u_materials;

int materialOf(int paint) {
  return lookUp(u_materials, paint & MATERIAL_MASK).r;
}

int lightSurface(int material, int paint, int normal) {
  int facing = packedDot(normal, u_sun);
  int translucency = (material >> TRANSLUCENCY_SHIFT) & TRANSLUCENCY_MASK;
  int lambert = max(facing, (-facing * translucency) >> 3);
  int direct = (directOf(paint) * lambert) >> LIGHT_BITS;
  int ambient = (ambientOf(paint) * (u_ambient + packedDot(normal, u_sky))) >> LIGHT_BITS;
  return (paint & LEEWAY_MASK) | lights(min(ambient, 255), min(direct, 255)) | (material & RAMP_MASK);
}
