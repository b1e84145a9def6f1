import { validateBytes } from 'gltf-validator';
import { expect } from 'vitest';
import { exportAs } from '../../src/index.ts';

export const triples = (array) =>
  Array.from({ length: array.length / 3 }, (_, i) => [...array.subarray(3 * i, 3 * i + 3)]);
export const distance = (p, q) => Math.hypot(p[0] - q[0], p[1] - q[1], p[2] - q[2]);

/** The validator may only remark on UV sets that no texture reads, and on the instancing that it does not know. */
export async function validGlb(scene, options?) {
  const { bytes } = await exportAs('glb', scene, options);
  const { issues, info } = await validateBytes(bytes);
  const isRemark = ({ severity, pointer }) =>
    severity > 1 &&
    (/TEXCOORD_\d$/.test(pointer) || (options?.instanced && /^\/(accessors|extensionsUsed)/.test(pointer)));
  expect(issues.messages.filter((message) => !isRemark(message))).toEqual([]);
  const file = Buffer.from(bytes);
  return { bytes, info, gltf: JSON.parse(file.toString('utf8', 20, 20 + file.readUInt32LE(12))) };
}
