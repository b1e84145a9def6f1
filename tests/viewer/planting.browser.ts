import { vec3 } from 'gl-matrix';
import { expect, test } from 'vitest';
import { buildWorld } from '../../src/build/build.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { viewOf } from '../../src/scene/view.ts';
import { cameraProjection } from '../../src/world/camera.ts';
import { Ground } from '../../src/world/ground.ts';
import {
  click,
  command,
  digestOf,
  drag,
  eventually,
  field,
  idle,
  linked,
  linkTo,
  press,
  shownDigest,
  type,
  type Viewer,
} from './support.ts';

/** Seen from straight above, so that a share of the picture is a share of the ground. */
const LAWN = {
  relief: { facets: 2000, size: 200, height: 4, rivers: 0, surround: 'plain' },
  forest: { count: 0, variants: 1, imageSize: 32, species: [{ preset: 'oak', share: 1 }] },
  species: { oak: { topology: { order: 4 } } },
  camera: { projection: 'orthographic', azimuth: 0, elevation: 90, zoom: 2 },
  shadows: { size: 128 },
  display: { width: 160, height: 120 },
};

const sceneOf = async (page) => resolveScene((await linked(page)).scene);
const treesOf = async (page) => (await sceneOf(page)).forest.trees;

async function pointOf(page, [across, down]) {
  const { x, y, width, height } = await (await page.$('#picture')).boundingBox();
  return [x + across * width, y + down * height];
}

/** The picture is the one that Node draws for the scene in the address bar. */
const expectSaved = (page) =>
  eventually(async () => digestOf((await linked(page)).scene) === (await shownDigest(page))).toBe(true);

export function plantingTests(viewer: Viewer) {
  test('a tree is planted under the pointer, moved, turned, reseeded, designed and deleted, and each step undoes', async () => {
    const page = await viewer.open(linkTo(LAWN));
    const scene = resolveScene(LAWN);
    const { eye, focal } = cameraProjection(buildWorld(scene).framing, viewOf(scene));
    const eastAt = (share) => expect.closeTo(eye[0] + ((share - 0.5) * 160) / focal[0], 0);
    const steps = [];
    const expectTrees = async (trees) => {
      await eventually(() => treesOf(page)).toMatchObject(trees);
      await idle(page);
      steps.push(await shownDigest(page));
    };
    await expectTrees([]);

    await click(page, command('plant'));
    await page.mouse.click(...(await pointOf(page, [0.4, 0.5])));
    await expectTrees([{ preset: 'oak', at: [eastAt(0.4), expect.any(Number)] }]);
    await drag(page, '#picture', [0.4, 0.5], [0.7, 0.5]);
    await expectTrees([{ at: [eastAt(0.7), expect.any(Number)] }]);
    const [{ turn }] = await treesOf(page);
    await click(page, command('turn'));
    await expectTrees([{ turn: (turn + 45) % 360 }]);
    await click(page, command('reseed'));
    await expectTrees([{ seed: expect.any(Number) }]);

    await click(page, command('design-tree'));
    await expectTrees([{ preset: 'oak-2' }]);
    await type(page, field('species.oak-2.height'), '30');
    await eventually(async () => (await sceneOf(page)).species['oak-2'].height).toBe(30);
    await expectTrees([{ preset: 'oak-2' }]);
    expect((await sceneOf(page)).species.oak).toEqual(scene.species.oak);
    await expectSaved(page);

    await click(page, command('delete'));
    await eventually(() => treesOf(page)).toEqual([]);
    expect(new Set(steps).size).toBeGreaterThanOrEqual(steps.length - 1);
    for (const step of steps.toReversed()) {
      await press(page, 'Control', 'z');
      await eventually(() => shownDigest(page)).toBe(step);
    }
  });

  test('a finger plants, brushes a wood in and out with one step to a stroke, and goes to stand', async () => {
    const viewport = { width: 360, height: 700, isMobile: true, hasTouch: true };
    const page = await viewer.open(linkTo(LAWN), { viewport });
    const standing = async () => buildWorld(await sceneOf(page)).scenery.instances?.prototypeOf.length ?? 0;
    const stroke = async (tool, to) => {
      await page.tap(command(tool));
      await idle(page);
      const finger = await page.touchscreen.touchStart(...(await pointOf(page, [0.3, 0.6])));
      for (let across = 0.34; across < to; across += 0.04) await finger.move(...(await pointOf(page, [across, 0.6])));
      await finger.end();
      await idle(page);
      await expectSaved(page);
      return standing();
    };
    const thick = await stroke('thicken', 0.8);
    expect(thick).toBeGreaterThan(3);
    expect(await stroke('clear', 0.5)).toSatisfy((count) => count > 0 && count < thick);
    await press(page, 'Control', 'z');
    await eventually(standing).toBe(thick);

    await page.tap(command('plant'));
    await idle(page);
    await page.touchscreen.tap(...(await pointOf(page, [0.6, 0.25])));
    await eventually(() => treesOf(page)).toHaveLength(1);
    expect((await sceneOf(page)).camera).toEqual(resolveScene(LAWN).camera);

    await page.tap(command('plant'));
    await idle(page);
    const spot = await pointOf(page, [0.8, 0.4]);
    await page.touchscreen.tap(...spot);
    await page.touchscreen.tap(...spot);
    await page.waitForSelector('#walking', { visible: true });
  });

  test('a double click stands on the ground, keys walk at eye height, and keyframes record the way', async () => {
    const hills = { ...LAWN, relief: { ...LAWN.relief, height: 12 }, camera: { elevation: 30 } };
    const page = await viewer.open(linkTo(hills));
    const { framing } = buildWorld(resolveScene(hills));
    const ground = new Ground(framing.maps);
    const eyeOf = async () => {
      await idle(page);
      await expectSaved(page);
      const { eye } = cameraProjection(framing, viewOf(await sceneOf(page)));
      expect(eye[1] - ground.altitudeAt(eye[0], eye[2])).toBeCloseTo(1.7, 1);
      await press(page, '.');
      return eye;
    };
    await page.mouse.click(...(await pointOf(page, [0.5, 0.55])), { count: 2 });
    await page.waitForSelector('#walking', { visible: true });
    const start = await eyeOf();
    await page.keyboard.press('w', { delay: 400 });
    const end = await eyeOf();
    expect(vec3.distance(start, end)).toBeGreaterThan(0.3);
    const near = (eye) => ({ eye: [...eye].map((metres) => expect.closeTo(metres, 1)) });
    await eventually(async () => (await sceneOf(page)).path).toMatchObject([near(start), near(end)]);
  });
}
