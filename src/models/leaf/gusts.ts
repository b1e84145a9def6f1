// Ours: waves that travel down the wind, through a forest and through grass. Like a tree's sway, they loop with the phase.
import { sin, TURN } from '../../core/elementary.ts';
import { heading } from '../../core/vector.ts';
import { FLUTTERS, POSE_PARENT, POSE_WORDS, type Pose } from '../tree/rig.ts';
import type { WindParams } from './params.ts';

export const CALM: WindParams = { strength: 0, direction: 0, phase: 0 };

/** In metres, from one gust to the next. */
const WAVELENGTH = { forest: 140, grass: 14 };
/** In a gale: the radians by which a whole tree tilts, and the push on a blade of grass. */
const GALE = { tilt: 0.085, push: 1.3 };

/** From about 0 to 1, at so many wavelengths down the wind. */
const gustAt = (phase: number, waves: number): number =>
  0.5 + 0.38 * sin(TURN * (phase - waves)) + 0.14 * sin(TURN * (2 * phase - 3 * waves));

/** Wavelengths down the wind. The front wanders, so that it is no straight line. */
function wavesDownwind(direction: number, wavelength: number) {
  const [east, , south] = heading(direction, 0).map((share) => share / wavelength);
  return (x: number, z: number) => x * east + z * south + 0.2 * sin(2.3 * (x * south - z * east));
}

/** x and z of the tilt of each tree, in radians. `placements` has four numbers for each, and `windOf` picks its wind. */
export function tiltsInWind(placements: Float32Array, windOf: Uint16Array, winds: WindParams[]): Float32Array {
  const tilts = new Float32Array(2 * windOf.length);
  const waves = winds.map(({ direction }) => wavesDownwind(direction, WAVELENGTH.forest));
  const headings = winds.map(({ direction }) => heading(direction, 0));
  for (let tree = 0; tree < windOf.length; tree++) {
    const wind = windOf[tree];
    const { strength, phase } = winds[wind];
    const tilt = GALE.tilt * strength * gustAt(phase, waves[wind](placements[4 * tree], placements[4 * tree + 2]));
    tilts[2 * tree] = tilt * headings[wind][0];
    tilts[2 * tree + 1] = tilt * headings[wind][2];
  }
  return tilts;
}

/** Which of the FLUTTERS the grass at a place follows. The first is for what lies still. */
export function flutterInGrass(direction: number): (x: number, z: number) => number {
  const wavesAt = wavesDownwind(direction, WAVELENGTH.grass);
  return (x, z) => {
    const waves = wavesAt(x, z);
    return 1 + Math.floor((waves - Math.floor(waves)) * (FLUTTERS - 1));
  };
}

/** Grass has one bone, which stays where it is. */
export function poseOfGrass({ strength, direction, phase }: WindParams): Pose {
  const [east, , south] = heading(direction, 0);
  const rows = new Float32Array(POSE_WORDS * (FLUTTERS + 1));
  for (let row = 1; row < FLUTTERS; row++) {
    const push = GALE.push * strength * gustAt(phase, (row - 1) / (FLUTTERS - 1));
    rows.set([push * east, 0, push * south], POSE_WORDS * row);
  }
  rows[POSE_WORDS * FLUTTERS + POSE_PARENT] = FLUTTERS;
  return { rows, sway: 0 };
}
