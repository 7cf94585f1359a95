// The orbiting 3D view. It draws only when something in it has changed.
import { Vector3 } from "../vendor/three.mjs";
import { stageOf } from "./blocking.mjs";
import { button, drag, el, onResize, sharesOf, sharpContext } from "./dom.mjs";
import { glEvents, paint } from "./gl.mjs";
import { Handle } from "./handle.mjs";
import { keyAt, keysOf } from "./keys.mjs";
import { finishPicking, markNames, markTarget } from "./marks.mjs";
import { ANGLES, Orbit } from "./orbit.mjs";
import { Overlay } from "./overlay.mjs";
import { COLORS, subjectColor } from "./palette.mjs";
import { BOX_EDGES, boxToWorld, keyOrigin, pictureToWorld, positionOf, subjectAt } from "./space.mjs";
import { Stage } from "./stage.mjs";

const REACH = 9; // px within which a click takes a key
const HINT = "Drag to orbit · right-drag to slide · scroll to zoom · 1 m grid";
const UNLOADED = "Press Load scene to see the photo or video, and take its lens.";
const NO_WEBGL = "This browser gives no WebGL 2, so there is no 3D view. The rest of the editor works.";

export class Viewport {
  #store;
  #stage = new Stage();
  #orbit = new Orbit();
  #handle;
  #canvas = el("canvas.gtl-view");
  #hint = el("p.gtl-hint");
  #viewToWorld = null;
  #clickable = []; // { at, selection, time } for each mark on screen
  #changes = 0; // to the view itself
  #steered = false; // once the person has worked in the view, it stays where it is

  constructor(store) {
    this.#store = store;
    const redraw = () => this.#redraw();
    this.#handle = new Handle(store, this.#stage, this.#orbit.camera, redraw);
    const angles = Object.entries(ANGLES).map(([name, angle]) =>
      button(name, () => this.frameAll(angle), "Frame all (F)"),
    );
    this.element = el("div.gtl-viewport", this.#canvas, el("div.gtl-group.gtl-angles", ...angles), this.#hint);
    this.#listen();
    const shown = () => [store.outline, store.plan, store.clouds.latest, store.scene, store.time, store.selection];
    store.watch(
      () => [store.clouds.latest?.scene],
      () => (this.#steered = false),
    );
    store.watch(
      () => [...shown(), store.tool, store.picking, store.playing, this.#changes],
      () => this.#draw(),
    );
    onResize(store, this.#canvas, redraw);
    glEvents.addEventListener("restored", redraw, { signal: store.disposed });
    store.disposed.addEventListener("abort", () => [this.#stage, this.#handle].forEach((part) => part.dispose()));
  }

  #redraw() {
    this.#changes++;
    this.#store.set({});
  }

  get #aspect() {
    return this.#canvas.clientWidth / this.#canvas.clientHeight;
  }

  frameAll(angle) {
    if (this.#store.outline) this.#orbit.frame(this.#extent(), this.#aspect, angle);
    this.#redraw();
  }

  // The camera's path with room for its handle, the boxes at both ends of the shot, and what frame 0 sees.
  #extent() {
    const { outline } = this.#store;
    const { depth } = stageOf(this.#store);
    const first = pictureToWorld(outline, 0);
    const corners = [0, 1, 2, 3].map((i) =>
      new Vector3(i % 2, i >> 1, 1).multiplyScalar(1.25 * depth).applyMatrix4(first),
    );
    const boxes = outline.subjects.flatMap((subject) => [0, outline.frames - 1].map((end) => boxToWorld(subject, end)));
    const boxCorners = boxes.flatMap((box) => BOX_EDGES.map((corner) => new Vector3(...corner).applyMatrix4(box)));
    const cameras = outline.camera.poses.map(positionOf);
    const ends = [cameras[0], cameras.at(-1)];
    const room = ends.flatMap((end) =>
      [-1, 1].map((side) => new Vector3(side, 1, 0).multiplyScalar(depth / 5).add(end)),
    );
    return [...cameras, ...room, ...corners, ...boxCorners];
  }

  #draw() {
    const [store, canvas] = [this.#store, this.#canvas];
    if (!store.outline || !canvas.clientWidth || !canvas.clientHeight) return;
    if (!this.#steered && !store.dragging) this.#orbit.frame(this.#extent(), this.#aspect);
    const context = sharpContext(canvas);
    const { camera } = this.#orbit;
    this.#viewToWorld = this.#orbit.update(this.#aspect);
    const focal = (camera.projectionMatrix.elements[5] * canvas.height) / 2;
    this.#stage.update(store, focal, canvas.height / canvas.clientHeight);
    this.#handle.update(canvas.clientHeight);
    const painted = paint(context, this.#stage.scene, camera);
    if (painted) this.#drawMarks(new Overlay(context, this.#viewToWorld, canvas.clientWidth, canvas.clientHeight));
    const asking = store.picking && `Click ${store.picking.purpose} in either view · Esc cancels`;
    const unloaded = store.scene.connected && !store.outline.scene && UNLOADED;
    this.#hint.textContent = painted ? asking || unloaded || HINT : NO_WEBGL;
    this.element.classList.toggle("gtl-picking", Boolean(asking));
  }

  #drawMarks(overlay) {
    const store = this.#store;
    const { outline, plan, shownFrame: frame } = store;
    const camera = { kind: "camera" };
    this.#clickable = [
      { at: overlay.place(positionOf(outline.camera.poses[frame])), selection: camera, time: store.time },
    ];
    this.#drawKeys(overlay, camera, COLORS.camera);
    plan?.subjects.forEach((_, index) => this.#drawKeys(overlay, { kind: "subject", index }, subjectColor(index)));
    markNames(overlay, outline, frame);
    markTarget(overlay, store);
    const focus = outline.focus_distance?.[frame];
    if (!focus) return;
    const corner = new Vector3(focus, 0, focus).applyMatrix4(pictureToWorld(outline, frame));
    overlay.label(corner, `focus ${focus.toFixed(2)} m`, COLORS.focus);
  }

  #drawKeys(overlay, selection, color) {
    const store = this.#store;
    const selected = store.selection.kind === selection.kind && store.selection.index === selection.index;
    for (const key of keysOf(store.plan, selection)) {
      const origin = keyOrigin(selection.kind === "camera" ? store.outline.camera : null, store.frameOf(key.time));
      const at = overlay.place(new Vector3(...key.position).applyMatrix4(origin));
      if (at) overlay.diamond(at, selected && key === keyAt(store) ? COLORS.ink : color, selected ? 5 : 3.5);
      this.#clickable.push({ at, selection, time: key.time });
    }
  }

  #listen() {
    const canvas = this.#canvas;
    canvas.addEventListener("pointerdown", (press) => this.#press(press));
    canvas.addEventListener("pointermove", (event) => event.buttons || this.#handle.hover(sharesOf(canvas, event)));
    canvas.addEventListener("pointerenter", () => this.#redraw()); // the graph may have been zoomed meanwhile
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    const wheel = (event) => {
      event.preventDefault();
      this.#orbit.zoom(Math.exp(event.deltaY * (event.deltaMode ? 0.04 : 0.0012)));
      this.#steered = true;
      this.#redraw();
    };
    canvas.addEventListener("wheel", wheel, { passive: false });
  }

  #press(press) {
    if (!this.#viewToWorld) return;
    this.#steered = true;
    if (!press.button && this.#handle.hover(sharesOf(this.#canvas, press))) return this.#dragHandle(press);
    const { height } = this.#canvas.getBoundingClientRect();
    let [x, y] = [0, 0];
    const move = (event, dx, dy) => {
      this.#orbit[press.button || press.shiftKey ? "slide" : "turn"]((dx - x) / height, (dy - y) / height);
      [x, y] = [dx, dy];
      this.#redraw();
    };
    drag(this.#canvas, press, { move, click: () => press.button || this.#click(sharesOf(this.#canvas, press)) });
  }

  #dragHandle(press) {
    const [store, handle, shares] = [this.#store, this.#handle, sharesOf(this.#canvas, press)];
    drag(this.#canvas, press, {
      start: () => (store.beginDrag(), handle.grab(shares)),
      move: (event) => handle.pull(sharesOf(this.#canvas, event), event.ctrlKey || event.metaKey),
      end: () => (handle.release(), store.endDrag()),
      cancel: () => (handle.release(), store.cancelDrag()),
      click: () => this.#selectMark(shares), // a key may lie under the handle
    });
  }

  #click(shares) {
    const store = this.#store;
    if (store.picking) finishPicking(store, this.#viewToWorld, shares, this.#canvas);
    else if (!this.#selectMark(shares)) this.#selectBox(shares);
  }

  #selectMark([x, y]) {
    const { clientWidth, clientHeight } = this.#canvas;
    const miss = ({ at }) => (at ? Math.hypot(at[0] - x * clientWidth, at[1] - y * clientHeight) : Infinity);
    const nearest = this.#clickable.reduce((best, mark) => (miss(mark) < miss(best) ? mark : best), {});
    if (miss(nearest) > REACH) return false;
    this.#store.select(nearest.selection);
    this.#store.seekTime(nearest.time);
    return true;
  }

  #selectBox(shares) {
    const hit = subjectAt(this.#store, this.#viewToWorld, shares);
    if (hit) this.#store.select({ kind: "subject", index: hit.index });
  }
}
