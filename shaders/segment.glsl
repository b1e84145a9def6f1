// A line: one of a mesh, or with ORGAN one of the veins of a template's copies.
#include projection.glsl;
#include rig.glsl;
#include table.glsl;

// See src/render/webgl2/layouts.ts; for veins, see src/render/webgl2/organ-buffers.ts.
uniform isampler2D u_lines;

// Its points are counted from the eye.
struct Segment {
  vec3 start;
  vec3 end;
  // The end in calm air, from which the side that the line lies on is judged.
  vec3 restingEnd;
  int paint;
  int normal;
  int anchor;
  int group;
};

#ifdef ORGAN
#include organ.glsl;

uniform int u_firstCopy;
uniform int u_firstEnd;
uniform int u_veinCount;

Segment readSegment(int line) {
  int copy = line / u_veinCount;
  int first = u_firstEnd + 2 * (line - copy * u_veinCount);
  Organ organ = organAt(u_firstCopy + copy);
  vec4 from = intBitsToFloat(lookUp(u_lines, first));
  vec3 end = placeOrgan(organ, intBitsToFloat(lookUp(u_lines, first + 1).xyz));
  return Segment(placeOrgan(organ, from.xyz), end, end, shaded(organ.paint, int(from.w)), organ.normal, organ.anchor, organ.group);
}
#else
Segment readSegment(int line) {
  RECORD(record, u_lines, LINE_WORDS, line);
  vec3 end = VECTOR(record, LINE_END);
  return Segment(
    posed(VECTOR(record, LINE_START), WORD(record, LINE_START_BONE)) - u_eye,
    posed(end, WORD(record, LINE_END_BONE)) - u_eye,
    end - u_eye,
    WORD(record, LINE_PAINT),
    WORD(record, LINE_NORMAL),
    WORD(record, LINE_ANCHOR),
    WORD(record, LINE_GROUP)
  );
}
#endif
