// The twin of src/software/light.ts.
#include packed.glsl;

uniform ivec3 u_sun;
uniform ivec3 u_sky;
uniform int u_ambient;

int lightSurface(int paint, int normal, bool isSheet) {
  int facing = packedDot(normal, u_sun);
  int lambert = max(facing, isSheet ? (-facing * TRANSLUCENCY) >> 3 : 0);
  int direct = (directOf(paint) * lambert) >> LIGHT_BITS;
  int ambient = (ambientOf(paint) * (u_ambient + packedDot(normal, u_sky))) >> LIGHT_BITS;
  return (paint & (~0xffffff | RAMP_MASK)) | (min(ambient, 255) << 8) | (min(direct, 255) << 16);
}
