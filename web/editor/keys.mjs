// Editing the keys of a track: the camera's, or a subject's. Moves layer on top of keys and are never part of one.
import { rounded } from "./numbers.mjs";

const homeKey = () => ({ time: 0, position: [0, 0, 0], rotation: [0, 0, 0], ease: false });

export const hasKeys = ({ kind }) => kind === "camera" || kind === "subject";

export function keysOf(plan, { kind, index }) {
  return (kind === "subject" ? plan?.subjects[index]?.keys : kind === "camera" && plan?.camera) || [];
}

export function keyAt(store, plan = store.plan, frame = store.frame) {
  return keysOf(plan, store.selection).find(({ time }) => store.frameOf(time) === frame);
}

/** The selected track's key at the playhead, or the one that would go there without bending its path. */
export function keyHere(store) {
  const { kind, index } = store.selection;
  const keyed = (kind === "subject" ? store.outline?.subjects[index] : store.outline?.camera)?.keyed[store.frame];
  const fallback = keysOf(store.plan, store.selection).at(-1) ?? homeKey();
  const pose = keyed ? { position: keyed.slice(0, 3), rotation: keyed.slice(3) } : structuredClone(fallback);
  return keyAt(store) ?? { ...pose, time: store.timeOf(store.frame), ease: false };
}

const byTime = (one, other) => one.time - other.time;

/** Changes the key at the playhead, making it if there is none. */
export function setKey(store, changes = {}) {
  if (!hasKeys(store.selection)) return;
  const key = { ...keyHere(store), ...changes };
  for (const name of ["position", "rotation"]) key[name] = key[name].map((value) => rounded(value));
  store.edit((plan) => {
    const keys = keysOf(plan, store.selection);
    const old = keyAt(store, plan);
    if (old) return Object.assign(old, key);
    // A lone key would hold for the whole shot, so the camera's start is pinned first.
    if (!keys.length && store.frame) keys.push(homeKey());
    keys.push(key);
    keys.sort(byTime);
  });
}

/** Tilts and rolls all camera keys alike, until the first stands as the photo's camera stood over its floor. */
export function levelFloor(store) {
  const [tilt, roll] = store.outline.scene.level;
  store.edit(({ camera }) => {
    if (!camera.length) camera.push(homeKey());
    const turn = [0, tilt - camera[0].rotation[1], roll - camera[0].rotation[2]];
    for (const key of camera) key.rotation = key.rotation.map((degrees, axis) => rounded(degrees + turn[axis], 2));
  });
}

export const canRemoveKey = (store) => Boolean(keyAt(store)) && keysOf(store.plan, store.selection).length > 1;

export function removeKey(store) {
  if (!canRemoveKey(store)) return;
  store.edit((plan) => {
    const keys = keysOf(plan, store.selection);
    keys.splice(keys.indexOf(keyAt(store, plan)), 1);
  });
}

/** Takes the key at the playhead, and the playhead, to another frame, unless that has a key. */
export function retimeKey(store, frame) {
  if (!keyAt(store) || keyAt(store, store.plan, frame)) return;
  store.edit((plan) => {
    keyAt(store, plan).time = store.timeOf(frame);
    keysOf(plan, store.selection).sort(byTime);
  });
  store.seek(frame);
}

/** To the next key in a direction, +1 or -1, or else to that end of the shot. */
export function seekKey(store, direction) {
  const frames = keysOf(store.plan, store.selection).map(({ time }) => store.frameOf(time));
  const ahead = frames.filter((frame) => (frame - store.frame) * direction > 0);
  store.seek(direction > 0 ? (ahead[0] ?? store.lastFrame) : (ahead.at(-1) ?? 0));
}
