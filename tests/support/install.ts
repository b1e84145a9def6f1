import type { TestProject } from 'vitest/node';
import { DRIVER, type Driver, installDriver } from './drivers.ts';

/** Runs once, before the test files start side by side. */
export default (project: TestProject) => installDriver((project.config.env?.RAMURE_DRIVER as Driver) ?? DRIVER);
