// EZ-Tree drawn by three.js, in the page. It gets our frame size, a sun with a shadow map that it may keep, a ground
// plane and no antialiasing. Reading the frame back makes sure that it is finished.
import { Tree } from '@dgreenheck/ez-tree';
import * as three from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { models } from '../../src/index.ts';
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

/** Our own oak, with about as many triangles as our frame has, and no grass. */
export function orbitModel(): Promise<Measure> {
  const [{ parts }] = models({ extends: 'oak', seed: 101 }, { triangles: 120_000 });
  const meshes = parts.map((part) => new three.Mesh(geometryOf(part), materialOf(part)));
  return orbit(stage(new three.Group().add(...meshes)), 9);
}

/** Our own valley's land and rivers, with an instanced impostor of four triangles for each of its trees. */
export async function orbitValley(): Promise<Measure> {
  const all = models({ extends: 'valley', seed: 101 }, { triangles: 100 });
  const [{ texture }] = models('fir', { lods: [100] })[1].parts;
  const map = await new three.TextureLoader().loadAsync(URL.createObjectURL(new Blob([texture.png])));
  map.repeat.set(1 / 3, 1 / 3);
  map.offset.set(0, 2 / 3);
  const pane = new three.PlaneGeometry(9, 17).translate(0, 8.5, 0);
  const cross = mergeGeometries([pane, pane.clone().rotateY(Math.PI / 2)]);
  const cutout = new three.MeshLambertMaterial({ map, alphaTest: 0.4, side: three.DoubleSide });
  const meshes = all.map(({ parts: [part], placements }) => {
    if (!placements) return new three.Mesh(geometryOf(part), materialOf(part));
    const copies = new three.InstancedMesh(cross, cutout, placements.length / 4);
    for (let copy = 0; copy < copies.count; copy++) {
      const [x, y, z, scale] = placements.subarray(4 * copy);
      copies.setMatrixAt(copy, new three.Matrix4().makeScale(scale, scale, scale).setPosition(x, y, z));
    }
    return copies;
  });
  // From nearer, so that the land fills the frame as ours does.
  return orbit(stage(new three.Group().add(...meshes), 22, 0.6), 5);
}

function geometryOf({ positions, normals, colours, indices }) {
  const geometry = new three.BufferGeometry().setIndex(new three.BufferAttribute(indices, 1));
  for (const [name, triples] of Object.entries({ position: positions, normal: normals, color: colours })) {
    geometry.setAttribute(name, new three.BufferAttribute(triples, 3));
  }
  return geometry;
}

const materialOf = ({ doubleSided }) =>
  new three.MeshLambertMaterial({ vertexColors: true, side: doubleSided ? three.DoubleSide : three.FrontSide });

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
    if (part.isMesh) triangles += ((part.isInstancedMesh ? part.count : 1) * part.geometry.index.count) / 3;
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

function stage(subject: three.Object3D, elevation = 10, radii = 2) {
  subject.traverse((part) => Object.assign(part, { castShadow: true, receiveShadow: true }));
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
    camera.position.setFromSphericalCoords(radii * radius, degToRad(90 - elevation), degToRad(azimuth)).add(center);
    camera.lookAt(center);
    renderer.render(scene, camera);
    gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return pixels;
  }
  return { renderer, subject, draw };
}
