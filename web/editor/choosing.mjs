// What Python makes of one choice or click: a preset of the Director's, or a subject cut from the photo.
import { freeName } from "./blocking.mjs";
import { rounded } from "./numbers.mjs";
import { positionOf } from "./space.mjs";

/** Where the selected subject stands, or the selected move aims. */
export function selectedPoint({ selection: { kind, index }, outline, plan }) {
  const subject = kind === "subject" && outline?.subjects[index];
  if (subject) return subject.silhouette === "" ? null : positionOf(subject.poses[0]).toArray();
  return (kind === "move" && plan.moves[index].point) || null;
}

/** It takes the place of the camera's moves and keys, and plays while it waits for a click that aims it elsewhere. */
export async function usePreset(store, preset, point = selectedPoint(store)) {
  const answer = await store.ask("/preset", { preset, point });
  if (!answer) return;
  const departmentOf = ({ kind }) => store.catalogue.moves[kind].department;
  const replaced = new Set(["camera", ...answer.moves.map(departmentOf)]);
  store.select({ kind: "camera" });
  store.edit((plan) => {
    const kept = plan.moves.filter((move) => move.kind === "retime" || !replaced.has(departmentOf(move)));
    Object.assign(plan, { camera: plan.camera.slice(0, 1), ...answer, moves: [...kept, ...answer.moves] });
  });
  store.set({ time: 0, playing: true });
  if (!point) store.set({ picking: { purpose: "another subject", use: (at) => usePreset(store, preset, at) } });
}

// The whole path moves, so that the subject still goes the way it went.
function reshape(subject, { size, silhouette, keys: [start] }) {
  const first = structuredClone(subject.keys[0]);
  for (const key of subject.keys) {
    for (const name of ["position", "rotation"]) {
      key[name] = key[name].map((value, axis) => rounded(value - first[name][axis] + start[name][axis]));
    }
  }
  Object.assign(subject, { size, silhouette });
}

/** The thing at `point` and the pixels of `silhouette` become the subject at `index`, or a new one. */
export async function cutOut(store, { point, silhouette, index = store.plan.subjects.length }) {
  const subject = await store.ask("/subject", { point, silhouette });
  if (!subject) return;
  store.edit((plan) => {
    if (plan.subjects[index]) reshape(plan.subjects[index], subject);
    else plan.subjects.push({ ...subject, name: freeName(plan, subject.name) });
  });
  store.select({ kind: "subject", index });
  store.seek(store.lastFrame); // it starts where the photo has it, so the first drag says where it goes
}

/** Waits for a click on the first frame, which is the photo. */
export function pickSubject(store) {
  store.seek(0);
  store.set({ picking: { purpose: "a person or a thing", use: (point) => cutOut(store, { point }) } });
}

export async function addMasks(store) {
  const { masks } = store.scene;
  if (!masks.length) store.set({ notice: "Connect a mask that is white on the subject, and press Load scene." });
  for (const silhouette of masks) {
    const index = store.plan.subjects.findIndex((subject) => subject.silhouette === silhouette);
    if (index < 0) await cutOut(store, { silhouette });
    else store.select({ kind: "subject", index });
  }
}

/** A mask that was just connected or painted becomes a subject by itself, once the photo shows. */
export function addNewMasks(store) {
  const isReady = () =>
    store.hasNewMasks && store.plan && store.outline?.scene && store.source.scene === store.scene.name;
  store.watch(
    () => [isReady()],
    () => isReady() && (store.set({ hasNewMasks: false }), addMasks(store)),
  );
}
