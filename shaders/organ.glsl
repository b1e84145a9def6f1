// The twin of src/geometry/organs.ts.
#include packed.glsl;
#include projection.glsl;
#include rig.glsl;
#include table.glsl;

// See src/render/webgl2/layouts.ts.
uniform isampler2D u_organs;

struct Organ {
  // From the eye, so that a small organ far from the world's origin keeps its precision.
  vec3 origin;
  vec3 along;
  vec3 across;
  float enlargement;
  int paint;
  int normal;
  int anchor;
  int group;
};

void swing(inout Organ organ, vec3 push) {
  float size = length(organ.along);
  vec3 pushed = organ.along + size * push;
  pushed *= size / (length(pushed) + SWING_SLACK * size);
  float share = dot(organ.across, pushed) / ((1.0 + SWING_SLACK) * size * size + dot(organ.along, pushed));
  organ.across -= share * (organ.along + pushed);
  organ.along = pushed;
}

Organ organAt(int copy) {
  RECORD(record, u_organs, ORGAN_WORDS, copy);
  Organ organ = Organ(
    posed(VECTOR(record, ORGAN_ORIGIN), WORD(record, ORGAN_BONE)) - u_eye,
    VECTOR(record, ORGAN_ALONG),
    VECTOR(record, ORGAN_ACROSS),
    FLOAT(record, ORGAN_ENLARGEMENT),
    WORD(record, ORGAN_PAINT),
    WORD(record, ORGAN_NORMAL),
    WORD(record, ORGAN_ANCHOR),
    WORD(record, ORGAN_GROUP)
  );
#ifdef POSED
  swing(organ, poseRow(WORD(record, ORGAN_FLUTTER)).xyz);
#endif
  return organ;
}

vec3 placeOrgan(Organ organ, vec3 point) {
  vec3 over = cross(organ.across, organ.along) * inversesqrt(dot(organ.along, organ.along));
  return organ.origin + ((point.y - 0.5) * organ.enlargement + 0.5) * organ.along + organ.enlargement * (point.x * organ.across + point.z * over);
}
