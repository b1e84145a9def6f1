import { createNoise2D } from 'simplex-noise';
import { sequence } from '../../core/random.ts';

export type Noise = (x: number, z: number) => number;

/** Smooth noise, mostly within ±1, whose largest features are about `size` across. */
export function fractalNoise(key: number, size: number, octaves: number): Noise {
  const simplex = createNoise2D(sequence(key));
  return (x, z) => {
    let sum = 0;
    for (let octave = 0, frequency = 1; octave < octaves; octave++, frequency *= 2) {
      // Simplex noise is always 0 at its origin, which the offset moves off the map's centre.
      sum += simplex((x * frequency) / size + 7.3 * frequency, (z * frequency) / size + 3.1) / frequency;
    }
    return sum;
  };
}
