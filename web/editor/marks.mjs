// What the 3D view and the lens view both mark: subjects' names and the selected move's target. And picking in either.
import { Vector3 } from "../vendor/three.mjs";
import { moveIndex, stageOf } from "./blocking.mjs";
import { COLORS, subjectColor } from "./palette.mjs";
import { boxToWorld, pickPoint } from "./space.mjs";

export function markNames(overlay, outline, frame) {
  outline.subjects.forEach((subject, index) => {
    const top = new Vector3(0, -0.5, 0).applyMatrix4(boxToWorld(subject, frame));
    if (subject.present[frame]) overlay.label(top, subject.name, subjectColor(index), 10);
  });
}

export function markTarget(overlay, store) {
  const index = moveIndex(store);
  const [move, target] = [store.plan?.moves[index], store.outline.targets[index]];
  if (!move || !target || move.subject) return;
  const { department } = store.catalogue.moves[move.kind];
  // A focus at a plain distance is a plane that rides with the lens, and no place in the world.
  if (move.point || department !== "focus") overlay.crosshair(new Vector3(...target), COLORS[department]);
}

/** Gives the point at `shares` of a view to whatever is waiting for one. A miss keeps it waiting. */
export function finishPicking(store, viewToWorld, shares, { clientWidth, clientHeight }) {
  const point = pickPoint(store, viewToWorld, shares, clientWidth / clientHeight, stageOf(store).floor);
  if (!point) return;
  const { use } = store.picking;
  store.set({ picking: null });
  use(point);
}
