// What the 3D view shows: the cloud, the grid, the camera with its path and focal plane, and the subjects.
import * as THREE from "../vendor/three.mjs";
import { stageOf } from "./blocking.mjs";
import { Cloud, metreGrid } from "./ground.mjs";
import { FLIP } from "./orbit.mjs";
import { COLORS, subjectColor } from "./palette.mjs";
import { BOX_EDGES, boxToWorld, keyOrigin, pictureToWorld, positionOf } from "./space.mjs";

const FRUSTUM_DEPTH = 0.14; // of the distance to the action
// In shares of the picture, at depth 1.
const CORNERS = [
  [0, 0, 1],
  [1, 0, 1],
  [1, 1, 1],
  [0, 1, 1],
];
const RAYS = CORNERS.flatMap((corner) => [[0, 0, 0], corner]);
const FRAME = joined([...CORNERS, CORNERS[0]]);
const THIS_WAY_UP = joined([
  [0.38, -0.05, 1],
  [0.5, -0.24, 1],
  [0.62, -0.05, 1],
  [0.38, -0.05, 1],
]);
// An arrow on a unit box's underside, to its front.
const HEADING = joined([
  [-0.5, 0.5, 0],
  [0, 0.5, 0.5],
  [0.5, 0.5, 0],
]);

/** A line through points, as the ends of its segments. */
function joined(points) {
  return points.slice(1).flatMap((point, i) => [points[i], point]);
}

const finalPath = ({ poses }) => poses.map((pose) => positionOf(pose).toArray());
const keyedPath = (track) =>
  track.keyed.map((values, frame) => new THREE.Vector3(...values).applyMatrix4(keyOrigin(track, frame)).toArray());

export class Stage {
  scene = new THREE.Scene();
  world = new THREE.Group(); // in the shot's axes
  #cloud = new Cloud();
  #grid = metreGrid();
  #props = new THREE.Group(); // remade for each outline
  #posers = []; // each poses one prop for a frame
  #built = [];
  #materials = new Map(); // kept, or every edit would compile their shaders again
  #density = 1;

  constructor() {
    this.world.applyMatrix4(FLIP);
    this.scene.add(this.world.add(this.#cloud, this.#grid, this.#props));
  }

  /** `focal` is the view's focal length in the canvas's pixels, of which `density` make one of CSS. */
  update(store, focal, density) {
    const { outline, selection, shownFrame } = store;
    const inputs = [outline, selection, density];
    this.#density = density;
    if (inputs.some((input, i) => input !== this.#built[i])) this.#build(store);
    this.#built = inputs;
    this.#cloud.update(store, focal);
    for (const pose of this.#posers) pose(shownFrame);
  }

  #build(store) {
    const { outline, selection } = store;
    const { depth, floor } = stageOf(store);
    this.#clear();
    this.#grid.position.copy(new THREE.Vector3(0.5, 0.5, 1).multiplyScalar(depth / 2));
    this.#grid.position.applyMatrix4(pictureToWorld(outline, 0)).setY(floor);
    this.#grid.scale.setScalar(Math.max(24, 8 * depth));
    this.#addCamera(outline, FRUSTUM_DEPTH * depth, selection.kind === "camera");
    if (outline.focus_distance) this.#addFocalPlane(outline);
    outline.subjects.forEach((subject, index) => {
      this.#addSubject(subject, subjectColor(index), selection.kind === "subject" && selection.index === index);
    });
  }

  #material(Kind, options) {
    const name = JSON.stringify(options);
    if (!this.#materials.has(name)) this.#materials.set(name, new Kind({ transparent: true, ...options }));
    return this.#materials.get(name);
  }

  #lines(ends, color, width, options = {}) {
    const material = this.#material(THREE.LineMaterial, { color, ...options, linewidth: width });
    material.linewidth = width * this.#density;
    return new THREE.LineSegments2(new THREE.LineSegmentsGeometry().setPositions(ends.flat()), material);
  }

  #glass(geometry, color, opacity) {
    const options = { color, opacity, depthWrite: false, side: THREE.DoubleSide, forceSinglePass: true };
    return new THREE.Mesh(geometry, this.#material(THREE.MeshBasicMaterial, options));
  }

  /** `matrixAt(frame)` places the parts, or hides them with null. */
  #addPosed(parts, matrixAt) {
    const group = Object.assign(new THREE.Group().add(...parts), { matrixAutoUpdate: false });
    this.#props.add(group);
    this.#posers.push((frame) => {
      const matrix = matrixAt(frame);
      group.visible = Boolean(matrix);
      if (matrix) group.matrix.copy(matrix);
    });
  }

  #addPaths(track, color, selected) {
    const [final, keyed] = [finalPath(track), keyedPath(track)];
    if (final.length < 2) return;
    this.#props.add(this.#lines(joined(final), color, selected ? 2.5 : 1.5));
    if (!selected || String(final) === String(keyed)) return;
    const dashes = { dashed: true, dashSize: 0.04, gapSize: 0.04, opacity: 0.7 };
    this.#props.add(this.#lines(joined(keyed), color, 1.25, dashes).computeLineDistances());
  }

  #addCamera(outline, depth, selected) {
    const at = (frame) => pictureToWorld(outline, frame).scale(new THREE.Vector3().setScalar(depth));
    const body = this.#lines([...RAYS, ...FRAME, ...THIS_WAY_UP], COLORS.camera, selected ? 2 : 1.5);
    this.#addPosed([body, this.#glass(picturePlane(), COLORS.camera, 0.14)], at);
    this.#addPosed([this.#lines([...RAYS, ...FRAME], COLORS.dim, 1, { opacity: 0.7 })], (frame) => frame && at(0));
    this.#addPaths(outline.camera, COLORS.camera, selected);
  }

  #addFocalPlane(outline) {
    const parts = [
      this.#lines(FRAME, COLORS.focus, 1.5),
      this.#lines(RAYS, COLORS.focus, 1, { opacity: 0.25 }),
      this.#glass(picturePlane(), COLORS.focus, 0.08),
    ];
    const distance = (frame) => new THREE.Vector3().setScalar(outline.focus_distance[frame]);
    this.#addPosed(parts, (frame) => pictureToWorld(outline, frame).scale(distance(frame)));
  }

  #addSubject(subject, color, selected) {
    const edges = this.#lines([...BOX_EDGES, ...HEADING], color, selected ? 2.25 : 1.25);
    const faces = this.#glass(new THREE.BoxGeometry(), color, selected ? 0.14 : 0.07);
    this.#addPosed([edges, faces], (frame) => subject.present[frame] && boxToWorld(subject, frame));
    this.#addPaths(subject, color, selected);
  }

  #clear() {
    this.#props.traverse((prop) => prop.geometry?.dispose());
    this.#props.clear();
    this.#posers = [];
  }

  dispose() {
    this.#clear();
    for (const { geometry, material } of [this.#cloud, this.#grid])
      [geometry, material].forEach((each) => each.dispose());
    this.#materials.forEach((material) => material.dispose());
  }
}

const picturePlane = () => new THREE.PlaneGeometry().translate(0.5, 0.5, 1);
