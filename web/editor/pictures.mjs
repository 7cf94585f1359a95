// The lens view's frames, fetched one at a time and kept until the shot changes.

const DRAFT_SIDE = 416; // px, for dragging, scrubbing and play
const FINE_SIDE = 1280;
const REST = 150; // ms of stillness before a fine frame is worth asking for
const MOST_FINE = 32;

export class Pictures {
  chosenView = null;
  latest = null; // { blob, unseen, outline, frame, view, fine }: the best picture so far for the playhead
  problem = "";
  revision = 0;

  #store;
  #batch = { drafts: new Map(), fine: new Map() };
  #fetching = false;
  #rested = false;
  #timer = 0;

  constructor(store) {
    this.#store = store;
    store.watch(
      () => [store.source, this.view, store.shownFrame, store.playing, store.dragging],
      () => this.#stirred(),
    );
  }

  get view() {
    const { scene, filmer } = this.#store.outline ?? {};
    const chosen = this.chosenView === "guide" && !filmer ? null : this.chosenView;
    return chosen ?? (scene ? "previz" : "camera");
  }

  get pending() {
    const { source, shownFrame } = this.#store;
    return Boolean(source) && !this.problem && (source !== this.#batch.source || !this.#has(shownFrame));
  }

  show(view) {
    this.chosenView = view;
    this.#store.set({});
  }

  /** Whether play may go on to a frame. It does not wait for pictures that will never come. */
  ready(frame) {
    return Boolean(this.problem || this.#store.error) || this.#has(frame);
  }

  #has(frame) {
    return this.#batch.drafts.has(frame) || this.#batch.fine.has(frame);
  }

  /** The [first, last] of each unbroken stretch of frames in hand. */
  runs() {
    const runs = [];
    for (const frame of [...this.#batch.drafts.keys()].sort((one, other) => one - other)) {
      if (runs.at(-1)?.[1] === frame - 1) runs.at(-1)[1] = frame;
      else runs.push([frame, frame]);
    }
    return runs;
  }

  #stirred() {
    const { source, outline } = this.#store;
    if (source !== this.#batch.source || this.view !== this.#batch.view) {
      this.#batch = { source, outline, view: this.view, drafts: new Map(), fine: new Map() };
      this.problem = "";
      this.revision++;
    }
    this.#rested = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => ((this.#rested = true), this.#fetchWanted()), REST);
    this.#offer(this.#batch, this.#store.shownFrame);
    this.#fetchWanted();
  }

  #offer({ drafts, fine, outline, view }, frame) {
    const best = fine.get(frame) ?? drafts.get(frame);
    if (best && best.blob !== this.latest?.blob) this.latest = { ...best, outline, frame, view, fine: fine.has(frame) };
    this.#store.set({});
  }

  #wanted() {
    const { shownFrame: now, playing, dragging, disposed } = this.#store;
    const { source, outline, fine } = this.#batch;
    if (!source || this.problem || disposed.aborted) return null;
    for (let ahead = 0; ahead < (playing ? outline.frames : 1); ahead++) {
      const frame = (now + ahead) % outline.frames;
      if (!this.#has(frame)) return { frame, side: DRAFT_SIDE };
    }
    return this.#rested && !playing && !dragging && !fine.has(now) ? { frame: now, side: FINE_SIDE } : null;
  }

  async #fetchWanted() {
    if (this.#fetching) return;
    this.#fetching = true;
    for (let wanted; (wanted = this.#wanted());) await this.#fetch(this.#batch, wanted);
    this.#fetching = false;
  }

  async #fetch(batch, { frame, side }) {
    const store = this.#store;
    try {
      const picture = await store.server.frame({ ...batch.source, view: batch.view, frame, side });
      (side === DRAFT_SIDE ? batch.drafts : batch.fine).set(frame, picture);
      if (batch.fine.size > MOST_FINE) batch.fine.delete(batch.fine.keys().next().value);
    } catch ({ message }) {
      if (batch === this.#batch) this.problem = message;
    }
    this.revision++;
    // While the hand moves, a picture that is already out of date still beats an older one.
    const behind = !store.playing && side === DRAFT_SIDE && !this.#has(store.shownFrame);
    this.#offer(behind ? batch : this.#batch, behind ? frame : store.shownFrame);
  }
}
