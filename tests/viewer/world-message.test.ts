import { expect, test } from 'vitest';
import { WorldBuilder } from '../../src/build/build.ts';
import { bytesIn } from '../../src/core/parts.ts';
import { SoftwareRenderer } from '../../src/render/software/renderer.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { viewOf } from '../../src/scene/view.ts';
import { WorldReceiver, WorldSender } from '../../src/viewer/drawing/world-message.ts';

test('a part is sent once, and a gust or a level already seen sends next to nothing', () => {
  const [builder, sender, receiver] = [new WorldBuilder(), new WorldSender(), new WorldReceiver()];
  const send = (zoom: number, phase: number) => {
    const tree = { foliage: { wind: { strength: 0.5, phase } } };
    const scene = resolveScene({ extends: 'oak', tree, camera: { zoom }, display: { width: 320, height: 240 } });
    const world = builder.build(scene);
    const message = structuredClone(sender.pack(world));
    const [sent, received] = [world, receiver.unpack(message)].map((one) =>
      new SoftwareRenderer().draw(one, viewOf(scene)),
    );
    expect(Buffer.compare(received.indices, sent.indices)).toBe(0);
    return Object.values(message.parts).reduce((sum, part) => sum + bytesIn(part), 0);
  };
  const [first, gust, closer, back] = [send(1, 0), send(1, 0.5), send(2, 0.5), send(1, 0.5)];
  expect(gust).toBeLessThan(400e3);
  expect(closer).toBeLessThan(first / 2);
  expect(back).toBeLessThan(10e3);
});
