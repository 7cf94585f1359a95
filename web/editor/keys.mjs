// Editing the keys of a track: the camera's, or a subject's. Moves layer on top of keys and are never part of one.
import { homeKey, turnCamera } from "./anchors.mjs";
import { rounded } from "./numbers.mjs";

export const hasKeys = ({ kind }) => kind === "camera" || kind === "subject";

export function keysOf(plan, { kind, index }) {
  return (kind === "subject" ? plan?.subjects[index]?.keys : kind === "camera" && plan?.camera) || [];
}

/** The selected track's key on a frame. A shortened shot can have several, and the nearest to the playhead counts. */
export function keyAt(store, plan = store.plan, frame = store.frame) {
  const keys = keysOf(plan, store.selection).filter(({ time }) => store.frameOf(time) === frame);
  const gap = ({ time }) => Math.abs(time - store.time);
  return keys.sort((one, other) => gap(one) - gap(other))[0];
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

/** Stands the first camera key as the photo's camera stood over its floor. */
export function levelFloor(store) {
  store.edit((plan) => turnCamera(plan, store.outline.scene.level));
}

/** Leaves the camera's travel to the moves alone. */
export function keepFirstKey(store) {
  store.edit(({ camera }) => camera.splice(1));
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
  const now = keyAt(store)?.time ?? store.timeOf(store.frame);
  const times = keysOf(store.plan, store.selection).map(({ time }) => time);
  const ahead = times.filter((time) => (time - now) * direction > 0);
  store.seekTime(direction > 0 ? (ahead[0] ?? 1) : (ahead.at(-1) ?? 0));
}
