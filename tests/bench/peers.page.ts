// EZ-Tree drawn by three.js, in the page. It gets our frame size, a sun with a shadow map that it may keep, a ground
// plane and no antialiasing. Reading the frame back makes sure that it is finished.
import { Tree } from '@dgreenheck/ez-tree';
import * as three from 'three';
import { counted, type Measure, time } from './measure.ts';

const WIDTH = 1024;
const HEIGHT = 768;

// EZ-Tree starts to decode its textures as it loads, and would draw no leaves until they are in.
await new Promise((resolve) => {
  three.DefaultLoadingManager.onLoad = resolve;
});

export function orbitOak(): Promise<Measure> {
  return orbit(stage(oak('Oak Large')), 9);
}

export function orbitWood(): Promise<Measure> {
  const wood = new three.Group();
  for (let i = 0; i < 100; i++) {
    const tree = oak('Oak Medium', i);
    tree.position.set(((i % 10) - 4.5) * 45, 0, (Math.floor(i / 10) - 4.5) * 45);
    wood.add(tree);
  }
  return orbit(stage(wood, 20), 3);
}

export function reseedOak(): Promise<Measure> {
  const tree = oak('Oak Large');
  const { renderer, draw } = stage(tree);
  return time(
    (run) => {
      tree.options.seed = run;
      tree.generate();
      renderer.shadowMap.needsUpdate = true;
      return draw(30);
    },
    { warmUps: 5 },
  );
}

async function orbit({ draw, subject }: ReturnType<typeof stage>, runs: number): Promise<Measure> {
  const measure = await time((run) => draw(30 + 7 * run), { runs });
  let triangles = 0;
  subject.traverse((part) => {
    if (part instanceof Tree) triangles += part.triangleCount;
  });
  return { ...measure, note: counted(triangles, 'triangles') };
}

function oak(preset: string, seed?: number): Tree {
  const tree = new Tree();
  tree.loadPreset(preset);
  if (seed !== undefined) {
    tree.options.seed = seed;
    tree.generate();
  }
  return tree;
}

function stage(subject: three.Object3D, elevation = 10) {
  const renderer = new three.WebGLRenderer({ antialias: false });
  renderer.setSize(WIDTH, HEIGHT);
  Object.assign(renderer.shadowMap, { enabled: true, type: three.PCFShadowMap, autoUpdate: false, needsUpdate: true });
  document.body.replaceChildren(renderer.domElement);

  const { center, radius } = new three.Box3().setFromObject(subject).getBoundingSphere(new three.Sphere());
  const sun = new three.DirectionalLight(0xffffff, 3);
  sun.position.setFromSphericalCoords(2 * radius, 0.9, 2.1).add(center);
  sun.target.position.copy(center);
  sun.castShadow = true;
  sun.shadow.mapSize.set(512, 512);
  Object.assign(sun.shadow.camera, { left: -radius, right: radius, top: radius, bottom: -radius, far: 5 * radius });
  const ground = new three.Mesh(
    new three.PlaneGeometry(20 * radius, 20 * radius).rotateX(-Math.PI / 2),
    new three.MeshLambertMaterial({ color: 0x7c9a48 }),
  );
  ground.receiveShadow = true;
  const scene = new three.Scene().add(subject, ground, sun, sun.target, new three.AmbientLight(0xffffff, 1));
  scene.background = new three.Color(0x9cc4e8);

  const camera = new three.PerspectiveCamera(40, WIDTH / HEIGHT, radius / 50, 30 * radius);
  const gl = renderer.getContext();
  const pixels = new Uint8Array(WIDTH * HEIGHT * 4);
  const { degToRad } = three.MathUtils;
  function draw(azimuth: number): Uint8Array {
    camera.position.setFromSphericalCoords(2 * radius, degToRad(90 - elevation), degToRad(azimuth)).add(center);
    camera.lookAt(center);
    renderer.render(scene, camera);
    gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return pixels;
  }
  return { renderer, subject, draw };
}
