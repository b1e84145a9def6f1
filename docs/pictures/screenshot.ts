// Photographs the viewer's side-by-side view for the README.
import { setTimeout } from 'node:timers/promises';
import { DRIVER, installDriver } from '../../tests/support/drivers.ts';
import { startSite } from '../../tests/support/site.ts';

await installDriver(DRIVER);
const site = await startSite();
try {
  const page = await site.open('?scene=cherry&view=side-by-side', (page) =>
    page.setViewport({ width: 1360, height: 620 }),
  );
  await page.waitForFunction(() => /\d%/.test(document.querySelector('main')?.textContent ?? ''));
  // The times of a first frame are mostly those of compiling.
  await page.mouse.move(250, 300);
  await page.mouse.down();
  for (let step = 1; step <= 15; step++) await Promise.all([page.mouse.move(250 + step, 300), setTimeout(400)]);
  await page.mouse.up();
  await page.waitForNetworkIdle({ idleTime: 4000 });
  await page.screenshot({ path: 'docs/pictures/side-by-side.png' });
} finally {
  await site.close();
}
