// Adding, renaming and removing subjects and moves, so that what refers to them stays right.
import { Vector3 } from "../vendor/three.mjs";
import { canRemoveKey, removeKey } from "./keys.mjs";
import { clamp, rounded } from "./numbers.mjs";
import { pictureToWorld } from "./space.mjs";

const BARE_STAGE = { depth: 6, floor: 1.5 }; // m ahead of the first camera, and below it
const SUBJECT_GAP = 1; // m
const FRAMED = 0.35; // of the picture: how far from its middle a new subject may stand

/** How far away the action is, and the floor's y. */
export function stageOf({ outline }) {
  const height = outline?.camera.poses[0][7] ?? 0;
  return {
    depth: outline?.scene?.depth ?? BARE_STAGE.depth,
    floor: outline?.scene?.floor ?? height + BARE_STAGE.floor,
  };
}

/** The plan's subjects, and those that were filmed in a video. */
export function subjectNames({ plan, outline }) {
  const filmed = (outline?.subjects ?? []).filter((subject) => subject.filmed);
  return [...plan.subjects, ...filmed].map(({ name }) => name);
}

export const titleOf = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

export function freeName(plan, wanted, own = null) {
  const taken = new Set(plan.subjects.filter((subject) => subject !== own).map(({ name }) => name));
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted} ${number}`;
  return name;
}

/** The nearest place to this one that the first frame shows well. A close photo's floor lies below its frame. */
function framed(outline, position) {
  const toWorld = pictureToWorld(outline, 0);
  const { x, y, z } = new Vector3(...position).applyMatrix4(toWorld.clone().invert());
  const within = (value) => z * clamp(value / z, 0.5 - FRAMED, 0.5 + FRAMED);
  return z > 0 ? new Vector3(within(x), within(y), z).applyMatrix4(toWorld).toArray() : position;
}

// On the floor ahead of the first camera and facing it; later ones stand to its right and left in turn.
function newSubject(store, plan, preset) {
  const size = store.catalogue.subjects[preset];
  const { depth, floor } = stageOf(store);
  const pose = store.outline?.camera.poses[0];
  const [x, z, heading] = pose ? [pose[3], pose[11], Math.atan2(pose[2], pose[10])] : [0, 0, 0];
  const [sin, cos, pan] = [Math.sin(heading), Math.cos(heading), rounded((heading * 180) / Math.PI, 2)];
  const count = plan.subjects.length;
  const aside = Math.ceil(count / 2) * (count % 2 ? 1 : -1) * (SUBJECT_GAP + size[0] / 2);
  const { scene, intrinsics, height } = store.outline ?? {};
  const fits = scene ? (size[1] * intrinsics[0][1]) / height : 0; // m away, from where the frame holds its height
  const away = Math.max(depth, size[2] / 2 + Math.max(1, fits));
  const position = [x + away * sin + aside * cos, floor - size[1] / 2, z + away * cos - aside * sin];
  const key = {
    time: 0,
    position: (scene ? framed(store.outline, position) : position).map((value) => rounded(value, 2)),
    rotation: [pan + 180, 0, 0],
    ease: false,
  };
  const silhouette = store.scene.connected ? "" : null; // it is new, and takes none of the photo along
  return { name: freeName(plan, preset), size: [...size], keys: [key], enters: 0, exits: 1, silhouette };
}

export function addSubject(store, preset) {
  store.edit((plan) => plan.subjects.push(newSubject(store, plan, preset)));
  store.select({ kind: "subject", index: store.plan.subjects.length - 1 });
  store.seek(0); // so that the first drag places it, and does not make it walk
}

export function renameSubject(store, index, wanted) {
  store.edit((plan) => {
    const subject = plan.subjects[index];
    const name = freeName(plan, wanted.trim() || subject.name, subject);
    for (const move of plan.moves) if (move.subject && move.subject === subject.name) move.subject = name;
    subject.name = name;
  });
}

/** A move whose subject has a name by default cannot do without one. */
export const needsSubject = (store, kind) => Boolean(store.catalogue.moves[kind].fields.subject?.default);

export const isFocusing = (store, { kind }) => store.catalogue.moves[kind].department === "focus";

function newMove(store, plan, kind) {
  const fields = Object.entries(store.catalogue.moves[kind].fields);
  const move = { kind, ...Object.fromEntries(fields.map(([name, field]) => [name, field.default])) };
  const selected = store.selection.kind === "subject" ? plan.subjects[store.selection.index] : null;
  if ("distance" in move) move.distance = Math.max(0.1, rounded(stageOf(store).depth, 2));
  if (needsSubject(store, kind)) {
    if (!subjectNames(store).length) plan.subjects.push(newSubject(store, plan, "person"));
    move.subject = selected?.name ?? plan.subjects[0]?.name ?? subjectNames(store)[0];
  } else if ("subject" in move && selected) move.subject = selected.name;
  return move;
}

export const focusIndex = ({ plan }) => plan?.moves.findIndex(({ kind }) => kind === "focus") ?? -1;

/** A pull needs a focus to leave, somewhere else to go, and an aperture at which that shows. */
function preparePull(store, plan, pull, [near, far]) {
  const focus = plan.moves[focusIndex(store)];
  // To a chosen subject, it comes from afar.
  const point = pull.subject ? far?.point : near?.point;
  if (!focus) plan.moves.push({ ...newMove(store, plan, "focus"), ...near, point, subject: "" });
  else if (near) focus.f_stop = Math.min(focus.f_stop, near.f_stop);
  Object.assign(pull, { ...far, subject: pull.subject, distance: rounded(Math.max(0.3, pull.distance / 2), 2) });
}

export async function addMove(store, kind) {
  // The Director's pull is sized by the blur that shows in this scene. A flat scene has none.
  const isSized = isFocusing(store, { kind }) && store.outline?.scene;
  const sized = (isSized && (await store.ask("/preset", { preset: "rack focus" }))?.moves) || [];
  store.edit((plan) => {
    const move = newMove(store, plan, kind);
    if (kind === "rack_focus") preparePull(store, plan, move, sized);
    else if (sized.length) Object.assign(move, { point: sized[0].point, f_stop: sized[0].f_stop });
    plan.moves.push(move);
  });
  store.select(
    kind === "focus" && focusIndex(store) === store.plan.moves.length - 1 ? { kind: "lens" } : lastMove(store),
  );
}

const lastMove = ({ plan }) => ({ kind: "move", index: plan.moves.length - 1 });

export function removeFocus(store) {
  store.edit((plan) => (plan.moves = plan.moves.filter((move) => !isFocusing(store, move))));
}

/** Moves apply in their order, so a pan before a dolly is not a dolly before a pan. */
export function reorderMove(store, index, step) {
  if (!store.plan.moves[index + step]) return;
  store.edit((plan) => plan.moves.splice(index + step, 0, ...plan.moves.splice(index, 1)));
  store.select({ kind: "move", index: index + step });
}

/** The move being edited: the selected one, or the lens's focus. -1 if there is none. */
export function moveIndex(store) {
  const { kind, index } = store.selection;
  return kind === "move" ? index : kind === "lens" ? focusIndex(store) : -1;
}

export function removeSelected(store) {
  const { kind, index } = store.selection;
  if (index === undefined) return;
  store.select({ kind: "camera" });
  store.edit((plan) => {
    const [gone] = plan[`${kind}s`].splice(index, 1);
    if (kind === "subject") forgetSubject(store, plan, gone.name);
    else if (!plan.moves.some((move) => move.kind === "focus")) {
      plan.moves = plan.moves.filter((move) => !isFocusing(store, move));
    }
  });
}

function forgetSubject(store, plan, name) {
  plan.moves = plan.moves.filter((move) => move.subject !== name || !needsSubject(store, move.kind));
  for (const move of plan.moves) if (move.subject === name) move.subject = "";
}

/** What Delete does: the key at the playhead if its track has others, else the selected subject or move. */
export function removeNearest(store) {
  if (canRemoveKey(store)) removeKey(store);
  else removeSelected(store);
}
