// What the Design panel can add to a landscape's lists.
import { presets } from '../../scene/presets.ts';
import type { Scene } from '../../scene/schema.ts';

export const SPECIES = presets.filter(({ kind }) => kind === 'species').map(({ name }) => name);

/** Each lies where it will show on most maps. */
export const STRATA = {
  snow: { colour: '#e4eaf4', from: 0.6, lean: 0.15, maxSlope: 63 },
  rock: { colour: '#807c7e', minSlope: 40 },
  heath: { colour: '#857a52', from: 0.35, to: 0.6, maxSlope: 35 },
  sand: { colour: '#e6d4a0', to: 0.04, maxSlope: 25 },
};

/** Strata of one name share a colour, so a new one gets a name that no other has. */
export function newStratum({ relief }: Scene, kind: keyof typeof STRATA): object {
  let name: string = kind;
  for (let count = 2; relief.strata.some((stratum) => stratum.name === name); count++) name = `${kind}-${count}`;
  return { name, ...STRATA[kind] };
}

export function newSpecies({ forest }: Scene): object {
  const isPlanted = (name: string) => forest.species.some(({ preset }) => preset === name);
  return { preset: SPECIES.find((name) => !isPlanted(name)) ?? SPECIES[0] };
}
