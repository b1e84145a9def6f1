// The frame benchmark, on the visitor's own machine.
import { h } from '../dom.ts';
import { attempt, type ViewerStore } from '../state.ts';

const [WARM_UPS, RUNS] = [5, 9];
const RENDERERS = ['software', 'webgl2'] as const;

/** It orbits the open scene at its own size, and leaves what is on screen alone. */
export function benchmark(store: ViewerStore): HTMLElement {
  const report = h('pre', { class: 'report', 'aria-live': 'polite' });
  const copy = h(
    'button',
    { hidden: true, click: () => attempt(store, () => navigator.clipboard.writeText(report.textContent)) },
    'Copy the report',
  );
  const run = h('button', { click: () => attempt(store, measure) }, 'Time this scene');

  async function measure(): Promise<void> {
    const { scene, origin } = store.state.work;
    const { width, height } = scene.display;
    const lines = [
      `${origin.name}, seed ${scene.seed}, ${width}×${height}`,
      `${navigator.hardwareConcurrency} cores, ${driverName()}`,
      navigator.userAgent,
    ];
    [run.disabled, copy.hidden] = [true, true];
    try {
      const frames = [];
      for (const renderer of store.state.webgl2 === 'usable' ? RENDERERS : RENDERERS.slice(0, 1)) {
        report.textContent = [...lines, `${renderer}: timing…`].join('\n');
        const times: number[] = [];
        for (let step = 0; step < WARM_UPS + RUNS; step++) {
          const start = performance.now();
          const frame = await window.ramure.capture(renderer, { azimuth: (scene.camera.azimuth + 3 * step) % 360 });
          if (step >= WARM_UPS) times.push(performance.now() - start);
          if (step === 0) frames.push(frame.indices);
        }
        const [least, median, most] = [0, RUNS >> 1, RUNS - 1].map((at) => times.sort((a, b) => a - b)[at].toFixed(1));
        lines.push(`${renderer}: ${median} ms a frame (${least} to ${most})`);
      }
      const [first, second] = frames;
      const differing = second && first.filter((index, at) => index !== second[at]).length;
      if (second)
        lines.push(
          `${differing} pixels differ: ${(100 * (1 - differing / first.length)).toFixed(3)}% of the whole frame agrees`,
        );
      copy.hidden = false;
    } finally {
      report.textContent = lines.join('\n');
      run.disabled = false;
    }
  }
  return h('div', {}, h('div', { class: 'row' }, run, copy), report);
}

function driverName(): string {
  const gl = h('canvas').getContext('webgl2');
  const names = gl?.getExtension('WEBGL_debug_renderer_info');
  const name = gl?.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER) ?? 'no WebGL2';
  gl?.getExtension('WEBGL_lose_context')?.loseContext();
  return name;
}
