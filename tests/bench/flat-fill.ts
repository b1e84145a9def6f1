import { buildWorld } from '../../src/build/build.ts';
import { project, projectorOf } from '../../src/render/software/project.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { viewOf } from '../../src/scene/view.ts';
import { cameraProjection } from '../../src/world/camera.ts';
import { flatten } from '../../src/world/flatten.ts';
import { counted, type Measure, time } from './measure.ts';

/** The floor of a software renderer: the same triangles filled flat, without order, depth, light, lines or backdrop. */
export async function timeFlatFill(input: object): Promise<Measure> {
  const scene = resolveScene(input);
  const { scenery, framing } = buildWorld(scene);
  const mesh = flatten(scenery);
  const { width, height } = scene.display;
  const screen = new Float32Array(mesh.positions.length);
  const pixels = new Uint8Array(width * height);
  const corners = Uint32Array.from([...mesh.faces, ...mesh.sheets]);
  const measure = await time(
    (run) => {
      const view = viewOf(scene, { azimuth: scene.camera.azimuth + 3 * run });
      project(screen, mesh.positions, 0, screen.length / 3, projectorOf(cameraProjection(framing, view)));
      pixels.fill(0);
      for (let at = 0; at < corners.length; at += 3) {
        fill(pixels, width, screen, 3 * corners[at], 3 * corners[at + 1], 3 * corners[at + 2]);
      }
      return pixels;
    },
    { warmUps: 10, runs: 21 },
  );
  return { ...measure, note: counted(corners.length / 3, 'triangles') };
}

function fill(pixels: Uint8Array, width: number, screen: Float32Array, a: number, b: number, c: number): void {
  const high = screen[a + 1] <= screen[b + 1] ? a : b;
  const low = a + b - high;
  const top = screen[c + 1] < screen[high + 1] ? c : high;
  const bottom = screen[c + 1] >= screen[low + 1] ? c : low;
  const middle = a + b + c - top - bottom;
  const long = slope(screen, top, bottom);
  const upper = slope(screen, top, middle);
  const lower = slope(screen, middle, bottom);
  for (let y = Math.ceil(screen[top + 1] - 0.5); y + 0.5 < screen[bottom + 1]; y++) {
    const below = y + 0.5 - screen[middle + 1];
    const one = Math.ceil(screen[top] + long * (y + 0.5 - screen[top + 1]) - 0.5);
    const other = Math.ceil(screen[middle] + (below < 0 ? upper : lower) * below - 0.5);
    const end = (y * width + Math.max(one, other)) | 0;
    for (let at = (y * width + Math.min(one, other)) | 0; at < end; at++) pixels[at] = a;
  }
}

const slope = (screen: Float32Array, from: number, to: number): number =>
  (screen[to] - screen[from]) / (screen[to + 1] - screen[from + 1]);
