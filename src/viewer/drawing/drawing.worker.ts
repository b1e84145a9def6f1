// A worker either builds or draws. Both kinds run this one script, since they have much code in common.
import { expose } from 'comlink';
import { build } from './building.ts';
import { shooting } from './shooting.ts';

const api = { build, ...shooting };

export type DrawingApi = typeof api;
expose(api);
