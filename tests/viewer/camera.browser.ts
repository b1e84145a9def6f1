import { expect, test } from 'vitest';
import { buildWorld } from '../../src/build/build.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { viewOf } from '../../src/scene/view.ts';
import { cameraProjection } from '../../src/world/camera.ts';
import {
  click,
  coloursIn,
  command,
  digestOf,
  drag,
  eventually,
  frameOf,
  idle,
  imageOf,
  linked,
  linkTo,
  press,
  SMALL,
  SMALL_VALLEY,
  shown,
  shownDigest,
  textOf,
  type Viewer,
} from './support.ts';

const HOME = resolveScene(SMALL).camera;

/** The camera in the address bar, once that has caught up with the picture. */
async function cameraOf(page) {
  await idle(page);
  let scene: object;
  await eventually(async () => {
    ({ scene } = await linked(page));
    return digestOf(scene) === (await shownDigest(page));
  }).toBe(true);
  return scene.camera;
}

export function cameraTests(viewer: Viewer) {
  test('a drag takes over from a placed eye, where that stands', async () => {
    const page = await viewer.open(linkTo({ ...SMALL, camera: { eye: [20, 4, 0], target: [0, 4, 0] } }));
    await drag(page, '#stage', [0.5, 0.5], [0.49, 0.5]);
    await eventually(async () => (await linked(page)).scene.camera.eye).toBeUndefined();
    const { azimuth, elevation, target } = await cameraOf(page);
    expect(azimuth).toBeGreaterThan(90);
    expect(azimuth).toBeLessThan(95);
    expect([elevation, target]).toEqual([expect.closeTo(0), [0, 4, 0]]);
  });

  test('a mouse orbits, zooms and pans, with damping that comes to rest', async () => {
    const page = await viewer.open(linkTo(SMALL), { motion: 'no-preference' });
    await drag(page, '#stage', [0.5, 0.5], [0.3, 0.6]);
    const turned = await cameraOf(page);
    expect(turned.azimuth).toBeGreaterThan(HOME.azimuth + 30);
    expect(turned.elevation).toBeCloseTo(HOME.elevation + 20, 0);

    await page.mouse.wheel({ deltaY: -300 });
    await drag(page, '#stage', [0.5, 0.5], [0.6, 0.5], 'right');
    const moved = await cameraOf(page);
    expect(moved).toMatchObject({ azimuth: turned.azimuth, target: expect.any(Array) });
    expect(moved.zoom).toBeGreaterThan(1.3 * HOME.zoom);

    await click(page, command('reset'));
    expect(await shownDigest(page)).toBe(digestOf(SMALL));
  });

  test('so do the keys, and nothing is drawn while nothing changes', async () => {
    const page = await viewer.open();
    await press(page, 'ArrowRight');
    await press(page, 'Minus');
    await press(page, 'Shift', 'ArrowUp');
    const camera = await cameraOf(page);
    expect(camera.azimuth).toBeGreaterThan(HOME.azimuth);
    expect(camera.zoom).toBeLessThan(HOME.zoom);
    expect(camera.target).toBeDefined();

    await page.evaluate(async () => {
      // The search for WebGL2 counts a page's first 30 frames.
      for (let frame = 0; frame < 30; frame++) await new Promise(requestAnimationFrame);
      window.calls = 0;
      Worker.prototype.postMessage = window.requestAnimationFrame = () => window.calls++;
    });
    await page.mouse.move(200, 200, { steps: 20 });
    expect(await page.evaluate(() => window.calls)).toBe(0);
  });

  test('on a phone, one finger orbits and two pinch', async () => {
    const viewport = { width: 360, height: 700, isMobile: true, hasTouch: true };
    const page = await viewer.open(linkTo(SMALL), { viewport });
    const first = await page.touchscreen.touchStart(180, 280);
    await first.move(120, 280);
    expect((await cameraOf(page)).azimuth).toBeGreaterThan(HOME.azimuth + 10);
    const second = await page.touchscreen.touchStart(170, 280);
    await second.move(220, 280);
    await Promise.all([first.end(), second.end()]);
    expect((await cameraOf(page)).zoom / HOME.zoom).toBeCloseTo(2, 1);
  });

  test('in flight the eye turns on the spot, and the fly-over can be played and left', async () => {
    const page = await viewer.open(linkTo(SMALL_VALLEY));
    const scene = resolveScene(SMALL_VALLEY);
    const { framing } = buildWorld(scene);
    const sight = async () => cameraProjection(framing, viewOf(scene, await cameraOf(page)));
    const near = (point: number[]) => point.map((value) => expect.closeTo(value, 1));

    const start = await sight();
    await click(page, command('fly'));
    await drag(page, '#stage', [0.5, 0.5], [0.8, 0.5]);
    const turned = await sight();
    expect(turned.eye).toEqual(near(start.eye));
    expect(turned.forward).not.toEqual(near(start.forward));
    await press(page, 'w');
    const { eye } = await sight();
    const step = eye.map((value, axis) => value - turned.eye[axis]);
    expect(step.map((value) => value / Math.hypot(...step))).toEqual(near(turned.forward));

    await page.click(command('flyover'));
    await eventually(() => textOf(page, '#moment')).toMatch(/^0\.[1-9]|^[1-9]/);
    await page.focus('#scrubber');
    await press(page, 'End');
    await press(page, 'Escape');
    expect((await sight()).eye).toEqual(near(framing.flyover.at(-1).eye));
  });

  test('side by side, a landscape is seen from the same eye', async () => {
    const page = await viewer.open(linkTo(SMALL_VALLEY));
    await page.select('#resolution select', 'fit-4');
    await press(page, '3');
    const pair = await shown(page);
    const half = { width: (pair.width - 4) / 2, height: pair.height };
    const scene = resolveScene(SMALL_VALLEY);
    const narrow = { ...scene, display: half };
    expect(coloursIn(pair).filter((_, at) => at % pair.width < half.width)).toEqual(
      coloursIn(imageOf(frameOf(narrow))),
    );
    const { framing } = buildWorld(scene);
    expect(cameraProjection(framing, viewOf(narrow)).eye).toEqual(cameraProjection(framing, viewOf(scene)).eye);
  });

  test('a scene’s own camera path is offered, and followed', async () => {
    const path = [
      { time: 0, eye: [0, 5, 40], target: [0, 8, 0] },
      { time: 0.3, eye: [30, 8, 0], target: [0, 8, 0] },
    ];
    const page = await viewer.open(linkTo({ ...SMALL, path }));
    await page.click(command('path'));
    await page.waitForSelector(`${command('pause')}[aria-pressed="false"]`);
    await click(page, command('stop'));
    expect(await cameraOf(page)).toMatchObject({ azimuth: expect.closeTo(90), elevation: expect.closeTo(0) });
  });
}
