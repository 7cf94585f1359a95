// The scene's points: a photo's once, and a video's for the frame at the playhead.
import { matrixOf } from "./space.mjs";

const MOST_KEPT = 32; // of a video's frames, at about 1.5 MB each

export class Clouds {
  latest = null; // { scene, videoFrame, positions, colors }

  #store;
  #kept = new Map();
  #fetching = false;
  #refused = null; // the question whose cloud the server did not give

  constructor(store) {
    this.#store = store;
    store.watch(
      () => [store.source, store.shownFrame],
      () => this.#fetchWanted(),
    );
  }

  get pending() {
    return Boolean(this.#wanted());
  }

  /** The matrix that places the latest cloud, or null if that is no part of the shot as it is now. */
  get toWorld() {
    const { outline, source } = this.#store;
    if (!outline?.scene || this.latest?.scene !== source.scene) return null;
    const { video, to_world } = outline.scene;
    const rows = video ? video.to_world[this.latest.videoFrame] : to_world;
    return rows ? matrixOf(rows) : null;
  }

  #wanted() {
    const { outline, source, shownFrame, disposed } = this.#store;
    if (!outline?.scene || source === this.#refused || disposed.aborted) return null;
    const wanted = { scene: source.scene, videoFrame: outline.scene.video?.shown[shownFrame] ?? 0 };
    return wanted.scene === this.latest?.scene && wanted.videoFrame === this.latest.videoFrame ? null : wanted;
  }

  // One at a time: play and scrubbing skip the frames that they have already left.
  async #fetchWanted() {
    if (this.#fetching) return;
    this.#fetching = true;
    for (let wanted; (wanted = this.#wanted());) await this.#fetch(wanted);
    this.#fetching = false;
  }

  async #fetch({ scene, videoFrame }) {
    const store = this.#store;
    const [{ source }, name] = [store, `${scene} ${videoFrame}`];
    try {
      this.latest = this.#kept.get(name) ?? (await store.server.cloud(scene, videoFrame));
      this.#kept.set(name, this.latest);
      if (this.#kept.size > MOST_KEPT) this.#kept.delete(this.#kept.keys().next().value);
      store.set({});
    } catch ({ message: notice }) {
      this.#refused = source;
      store.set({ notice });
    }
  }
}
