// Flat marks over a view: labels, keys and lines at places in the world.
import { Vector3 } from "../vendor/three.mjs";
import { COLORS } from "./palette.mjs";

const NEAR = 0.01; // m
const LONGEST_LABEL = 32;

export class Overlay {
  /** `viewToWorld` is as `pictureToWorld`'s; the view fills `width` by `height` of the context. */
  constructor(context, viewToWorld, width, height) {
    Object.assign(this, { context, width, height, fromWorld: viewToWorld.clone().invert() });
    Object.assign(context, { font: "11px system-ui, sans-serif", textAlign: "center", lineJoin: "round" });
  }

  #flat({ x, y, z }) {
    return [(x / z) * this.width, (y / z) * this.height];
  }

  /** [x, y] in the context, or null behind the view. */
  place(point) {
    const seen = point.clone().applyMatrix4(this.fromWorld);
    return seen.z > NEAR ? this.#flat(seen) : null;
  }

  #paint(fill, stroke, lineWidth) {
    Object.assign(this.context, { fillStyle: fill, strokeStyle: stroke, lineWidth });
  }

  /** Lines between pairs of points, cut where they pass behind the view. */
  segments(ends, toWorld, color) {
    const { context } = this;
    const seen = ends.map((end) => new Vector3(...end).applyMatrix4(toWorld).applyMatrix4(this.fromWorld));
    context.beginPath();
    for (let i = 0; i < seen.length; i += 2) {
      const [near, far] = seen.slice(i, i + 2).sort((one, other) => one.z - other.z);
      if (far.z <= NEAR) continue;
      if (near.z < NEAR) near.lerp(far, (NEAR - near.z) / (far.z - near.z));
      context.moveTo(...this.#flat(near));
      context.lineTo(...this.#flat(far));
    }
    this.#paint(color, color, 1.25);
    context.stroke();
  }

  /** A polygon, unless part of it is behind the view. */
  face(corners, toWorld, color) {
    const places = corners.map((corner) => this.place(new Vector3(...corner).applyMatrix4(toWorld)));
    this.#paint(color, color, 1);
    if (places.every(Boolean)) this.context.fill(new Path2D(`M${places.join(" ")}z`));
  }

  label(point, text, color, rise = 8) {
    const at = this.place(point);
    if (!at) return;
    const short = text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL)}…` : text;
    this.#paint(color, `${COLORS.stage}cc`, 3);
    this.context.strokeText(short, at[0], at[1] - rise);
    this.context.fillText(short, at[0], at[1] - rise);
  }

  diamond([x, y], color, radius) {
    const path = new Path2D(`M${x} ${y - radius}l${radius} ${radius}-${radius} ${radius}-${radius}-${radius}z`);
    this.#paint(color, COLORS.stage, 3);
    this.context.stroke(path);
    this.context.fill(path);
  }

  crosshair(point, color) {
    const at = this.place(point);
    if (!at) return;
    const path = new Path2D(`M${at[0] - 11} ${at[1]}h7m8 0h7m-11-11v7m0 8v7m6-11a6 6 0 1 1 0-.01`);
    for (const [stroke, width] of [
      [COLORS.stage, 3.5],
      [color, 1.5],
    ]) {
      this.#paint(stroke, stroke, width);
      this.context.stroke(path);
    }
  }
}
