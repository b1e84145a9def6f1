import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { type Site, startSite } from './site.ts';

export { call, type Site } from './site.ts';

/** Gives a test file a browser and the project on loopback. A test fails if a page logs an error while it runs. */
export function useBrowser(): Site {
  const site = {} as Site;
  beforeAll(async () => {
    Object.assign(site, await startSite());
  });
  afterEach(() => {
    expect(site.errors.splice(0), 'errors on the page').toEqual([]);
  });
  afterAll(() => site.close?.());
  return site;
}
