// The move, rotate and size handle. It sits on the key, not on the pose that moves then make of it.
import { Object3D, TransformControls } from "../vendor/three.mjs";
import { resizeSubject } from "./anchors.mjs";
import { moveIndex } from "./blocking.mjs";
import { hasKeys, keyHere, setKey } from "./keys.mjs";
import { rounded } from "./numbers.mjs";
import { COLORS } from "./palette.mjs";
import { keyOrigin } from "./space.mjs";

const RADIANS = Math.PI / 180;
const RINGS = ["Y", "X", "Z"]; // pan, tilt, roll
const SIZE = 560; // px of view at which three, which sizes a handle by the view's height, gets it right

export class Handle {
  #store;
  #controls;
  #origin = Object.assign(new Object3D(), { matrixAutoUpdate: false }); // what the key is measured from
  #grip = new Object3D();
  #before = null; // the key's rotation and the box's size as a drag began

  constructor(store, stage, camera, redraw) {
    this.#store = store;
    // The view feeds it the pointer, so that one place decides between handle, orbit and selection.
    const controls = (this.#controls = new TransformControls(camera));
    Object.assign(controls, { showE: false, showXYZE: false });
    controls.setColors(...COLORS.axes, "#ffffff");
    controls.addEventListener("axis-changed", redraw);
    controls.addEventListener("objectChange", () => this.#apply());
    stage.world.add(this.#origin.add(this.#grip));
    stage.scene.add(controls.getHelper());
  }

  #subject() {
    const { plan, selection } = this.#store;
    return selection.kind === "subject" ? plan.subjects[selection.index] : null;
  }

  // A track's key, or a move's point.
  #pose() {
    const store = this.#store;
    if (!store.plan || store.playing || store.picking) return null;
    if (hasKeys(store.selection)) return { ...keyHere(store), mode: store.tool };
    const move = store.plan.moves[moveIndex(store)];
    return move?.point && !move.subject ? { position: move.point, rotation: [0, 0, 0], mode: "translate" } : null;
  }

  update(viewHeight) {
    const controls = this.#controls;
    if (controls.dragging) return;
    const pose = this.#pose();
    if (!pose) return controls.detach();
    const { selection, outline, shownFrame } = this.#store;
    this.#origin.matrix.copy(keyOrigin(selection.kind === "camera" ? outline.camera : null, shownFrame));
    const [pan, tilt, roll] = pose.rotation.map((degrees) => degrees * RADIANS);
    this.#grip.position.fromArray(pose.position);
    this.#grip.rotation.set(tilt, pan, roll, "YXZ");
    this.#grip.scale.setScalar(1);
    Object.assign(controls, { mode: pose.mode, space: pose.mode === "translate" ? "world" : "local" });
    controls.size = Math.min(1.8, SIZE / viewHeight);
    controls.attach(this.#grip);
  }

  /** `shares` is the pointer's place in the view. Returns whether it is on the handle. */
  hover(shares) {
    this.#controls.pointerHover(pointer(shares));
    return this.#controls.axis !== null;
  }

  grab(shares) {
    this.#before = { rotation: keyHere(this.#store).rotation, size: this.#subject()?.size };
    this.#controls.pointerDown(pointer(shares, 0));
  }

  pull(shares, snaps) {
    Object.assign(this.#controls, { translationSnap: snaps ? 0.1 : null, rotationSnap: snaps ? 5 * RADIANS : null });
    this.#controls.pointerMove(pointer(shares));
  }

  release() {
    this.#controls.pointerUp(null);
  }

  #apply() {
    const store = this.#store;
    const { mode, axis, rotationAngle } = this.#controls;
    const position = this.#grip.position.toArray().map((value) => rounded(value, 3));
    if (!hasKeys(store.selection)) {
      store.edit((plan) => (plan.moves[moveIndex(store)].point = position));
    } else if (mode === "translate") {
      setKey(store, { position });
    } else if (mode === "rotate") {
      // Each ring turns one of a tripod's three angles, so a pan never tips the horizon and can pass 360°.
      const turned = (degrees, ring) =>
        RINGS[ring] === axis ? rounded(degrees + rotationAngle / RADIANS, 2) : degrees;
      setKey(store, { rotation: this.#before.rotation.map(turned) });
    } else {
      const scaled = (side, i) => Math.max(0.01, rounded(side * Math.abs(this.#grip.scale.getComponent(i)), 3));
      store.edit((plan) => resizeSubject(plan.subjects[store.selection.index], this.#before.size.map(scaled)));
    }
  }

  dispose() {
    this.#controls.getHelper().dispose();
  }
}

const pointer = ([x, y], button = -1) => ({ x: 2 * x - 1, y: 1 - 2 * y, button });
