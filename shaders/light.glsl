// The twin of src/render/software/light.ts.
#include packed.glsl;
#include table.glsl;

uniform ivec3 u_sun;
uniform ivec3 u_sky;
uniform int u_ambient;
uniform isampler2D u_materials;

int materialOf(int paint) {
  return lookUp(u_materials, paint & MATERIAL_MASK).r;
}

int lightSurface(ivec3 sun, ivec3 sky, int skylight, int material, int paint, int normal) {
  int facing = packedDot(normal, sun);
  int translucency = (material >> TRANSLUCENCY_SHIFT) & TRANSLUCENCY_MASK;
  int lambert = max(facing, (-facing * translucency) >> 3);
  int direct = (directOf(paint) * lambert) >> LIGHT_BITS;
  int ambient = (ambientOf(paint) * (skylight + packedDot(normal, sky))) >> LIGHT_BITS;
  int snow = (material >> SNOW_RAMP_SHIFT) & RAMP_MASK;
  int ramp = snow > 0 && unpacked(normal).y > material >> SNOW_LINE_SHIFT ? snow : material & RAMP_MASK;
  return (paint & SHADOW_BIAS_MASK) | lights(min(ambient, 255), min(direct, 255)) | ramp;
}

// Under the light of the whole draw.
int lightSurface(int material, int paint, int normal) {
  return lightSurface(u_sun, u_sky, u_ambient, material, paint, normal);
}
