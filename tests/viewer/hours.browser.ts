import { expect, test } from 'vitest';
import { animate } from '../../src/index.ts';
import {
  click,
  command,
  digest,
  digestOf,
  eventually,
  idle,
  imageOf,
  linked,
  linkTo,
  press,
  SMALL,
  SMALL_VALLEY,
  shownDigest,
  textOf,
  type Viewer,
} from './support.ts';

export function hourTests(viewer: Viewer) {
  test('the time-of-day slider moves the sun, as one step to undo', async () => {
    const page = await viewer.open(linkTo(SMALL));
    await eventually(() => textOf(page, '#clock')).toMatch(/^1[2-5]:/);
    await page.$eval('#hour', (slider) => {
      for (const hour of [17, 20, 23.5]) {
        slider.value = hour;
        slider.dispatchEvent(new Event('input'));
      }
      slider.dispatchEvent(new Event('change'));
    });
    await eventually(async () => (await linked(page)).scene.sun.elevation).toBe(-18);
    await idle(page);
    expect(await textOf(page, '#clock')).toBe('23:30');
    expect(await shownDigest(page)).toBe(digestOf((await linked(page)).scene));
    await press(page, 'Control', 'z');
    await eventually(() => shownDigest(page)).toBe(digestOf(SMALL));
  });

  test('a rainy still moves by its palette alone, but not under reduced motion until asked to', async () => {
    const rainy = { ...SMALL, weather: { rain: 0.8 } };
    const page = await viewer.open(linkTo(rainy));
    const film = animate(rainy, { motion: 'cycle', frames: 18, visibility: 'painter' });
    const phases = Array.from({ length: 6 }, (_, index) => digest(imageOf(film.draw(index))));
    expect(await page.$eval(command('cycle'), (button) => button.ariaPressed)).toBe('false');
    await click(page, command('cycle'));
    for (const phase of [2, 4]) await eventually(() => shownDigest(page)).toBe(phases[phase]);
    await click(page, command('cycle'));
    await eventually(() => shownDigest(page)).toBe(phases[0]);
  });

  test('a click makes a lake, and another drains it', async () => {
    const camera = { projection: 'orthographic', elevation: 90, zoom: 1.5 };
    const page = await viewer.open(linkTo({ ...SMALL_VALLEY, camera }));
    const lakes = async () => (await linked(page)).scene.relief.lakes;
    await click(page, command('lake'));
    await click(page, '#picture');
    await eventually(lakes).toHaveLength(1);
    await idle(page);
    expect(await shownDigest(page)).toBe(digestOf((await linked(page)).scene));
    const { x, y, width, height } = await (await page.$('#picture')).boundingBox();
    await page.mouse.click(x + width / 2 + 12, y + height / 2);
    await eventually(lakes).toHaveLength(0);
  });
}
