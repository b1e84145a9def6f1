// One browser and one build serve every part.
import { describe } from 'vitest';
import { cameraTests } from './camera.browser.ts';
import { compareTests } from './compare.browser.ts';
import { designTests } from './design.browser.ts';
import { fileTests } from './files.browser.ts';
import { historyTests } from './history.browser.ts';
import { hourTests } from './hours.browser.ts';
import { keepingTests } from './keeping.browser.ts';
import { linkTests } from './links.browser.ts';
import { plantingTests } from './planting.browser.ts';
import { platformTests } from './platform.browser.ts';
import { useViewer } from './support.ts';

const viewer = useViewer();

describe('comparing', () => compareTests(viewer));
describe('the camera', () => cameraTests(viewer));
describe('designing', () => designTests(viewer));
describe('planting and walking', () => plantingTests(viewer));
describe('hours and water', () => hourTests(viewer));
describe('undo and the editor', () => historyTests(viewer));
describe('keeping work', () => keepingTests(viewer));
describe('links and scripts', () => linkTests(viewer));
describe('files', () => fileTests(viewer));
describe('any screen and any browser', () => platformTests(viewer));
