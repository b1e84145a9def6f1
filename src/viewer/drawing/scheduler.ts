// state ──build──▶ world ──draw──▶ picture. Each step has one job running and one waiting, and the latest state wins.
import { measureAgreement } from '../../render/compare/agreement.ts';
import type { Assets } from '../../scene/assets.ts';
import type { Scene } from '../../scene/schema.ts';
import { viewOf } from '../../scene/view.ts';
import type { Frame } from '../../world/frame.ts';
import type { World } from '../../world/world.ts';
import { latestOnly } from '../latest.ts';
import type { Side } from '../settings.ts';
import { canUnquantise, frameSize, paintedShare, shownScene, shownSides } from '../shown.ts';
import { attempt, messageOf, type State, type ViewerStore } from '../state.ts';
import { accept, refuse } from '../work/history.ts';
import { WorkerError } from '../workers.ts';
import { Builder } from './builder.ts';
import type { Order, Picture, Shot } from './picture.ts';
import { Renderers } from './renderers.ts';

export class Scheduler {
  private readonly store: ViewerStore;
  private readonly builder = new Builder();
  private readonly renderers: Renderers;
  private readonly build = latestOnly(() => this.buildLatest());
  private readonly draw = latestOnly(() => this.drawLatest());
  private drawn?: { world: World; request: string };

  constructor(store: ViewerStore) {
    this.store = store;
    this.renderers = new Renderers(store, this.builder.copies);
    this.builder.onProgress = (building) => store.state.building && store.set({ building });
  }

  /** From now on, the picture follows the state. */
  start(): void {
    const { store } = this;
    // The renderers load while the first world is built.
    for (const { renderer } of shownSides(store.state)) this.renderers.prepare(renderer);
    const scenery = (state: State) => [state.work, state.playback, ...Object.values(frameSize(state))];
    store.watch(
      (state) => [...scenery(state), state.built?.work.origin],
      () => attempt(store, this.build),
    );
    store.watch(
      (state) => [...scenery(state), state.built, state.view, state.sides, state.unquantised, state.tab, state.webgl2],
      () => attempt(store, this.draw),
    );
    store.once(
      ({ picture }) => picture !== undefined,
      () => this.renderers.probe(),
    );
  }

  /** Resolves when the present state is on screen, and rejects if its scene cannot be built. */
  async settled(): Promise<void> {
    await this.build();
    await this.draw();
  }

  /** Draws a frame anew, away from the stage, with the detail that its own camera calls for. */
  async capture(renderer: Side['renderer'], scene: Scene, assets: Assets): Promise<Frame> {
    return this.renderers.drawFrame(
      renderer,
      await this.builder.build(scene, assets, renderer === 'software'),
      viewOf(scene),
    );
  }

  private async buildLatest(): Promise<void> {
    const { store } = this;
    const { state } = store;
    const { work } = state;
    const scene = shownScene(state);
    store.set({ building: { task: 'Building' } });
    try {
      const world = await this.builder.build(scene, work.assets, state.view !== 'webgl2');
      store.set({ built: { work, scene, world } });
      accept(store, state);
    } catch (error) {
      if (!(error instanceof WorkerError)) refuse(store, work, messageOf(error));
      throw error;
    } finally {
      store.set({ building: undefined });
    }
  }

  private async drawLatest(): Promise<void> {
    const { store } = this;
    const { state } = store;
    const { built, work, tab, webgl2 } = state;
    if (!built) return;
    // An edited scene's camera suits the last world. Another scene's does not.
    const { camera, display, visibility } = built.work.origin === work.origin ? shownScene(state) : built.scene;
    const scene = { ...built.scene, camera, display, visibility };
    const sides = shownSides(state);
    const isInspected = tab === 'inspect';
    const unquantised = state.unquantised && canUnquantise(state);
    const order = { share: paintedShare(state), unquantised, needsFrame: isInspected || sides.length > 1, isInspected };
    const request = JSON.stringify([viewOf(scene), sides, order]);
    if (this.drawn?.world === built.world && this.drawn.request === request) return;
    store.set({ isDrawing: true });
    try {
      const picture = { ...(await this.shoot(built.world, scene, sides, order)), work: built.work };
      for (const { bitmap } of store.state.picture?.shots ?? []) bitmap.close();
      store.set({ picture });
      this.drawn = { world: built.world, request };
    } catch (error) {
      if (store.state.webgl2 === webgl2) throw error;
      // WebGL2 has failed meanwhile, and software takes over.
      await this.drawLatest();
    } finally {
      store.set({ isDrawing: false });
    }
  }

  private async shoot(world: World, scene: Scene, sides: Side[], order: Order): Promise<Omit<Picture, 'work'>> {
    const { renderers } = this;
    const view = viewOf(scene);
    const shoot = ({ renderer, visibility = view.visibility }: Side): Promise<Shot> =>
      renderers.shoot(renderer, world, { ...view, visibility }, order);
    const [shots, empty] = await Promise.all([
      Promise.all(sides.map(shoot)),
      sides.length > 1 ? renderers.software().drawEmpty(world, view) : undefined,
    ]);
    const [first, second] = shots.map(({ frame }) => frame);
    const agreement = first && second && empty && measureAgreement(first, second, empty);
    const frame = async () => first ?? renderers.drawFrame(shots[0].renderer, world, view);
    return {
      shots,
      scene,
      frame,
      framing: world.framing,
      ramps: world.shading.ramps,
      cycles: world.shading.cycles.length > 0,
      agreement,
    };
  }
}
