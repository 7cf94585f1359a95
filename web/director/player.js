// Plays a move from frames that the server draws, and fetches them from the playhead on.

const RATE = 16; // frames a second
const MOST_FRAMES = 120;
const [GONE, BUSY] = [404, 429];

export class Player {
  #question = null;
  #key = "null";
  #frames = []; // of the present question
  #count = 2;
  #place = 0;
  #isFetching = false;
  #hasFailed = false;
  #timer = 0;
  #heldAtEnd = false;

  /** `listener` has `facts(facts)`, `failed(message)` and `gone()`. */
  constructor(canvas, fetch, listener) {
    Object.assign(this, { canvas, fetch, listener });
  }

  /** Null stops it. The old frames stay on screen until the first new one arrives. */
  play(question) {
    const key = JSON.stringify(question);
    if (key === this.#key) return;
    for (const frame of this.#frames) frame?.close();
    [this.#question, this.#key, this.#frames, this.#hasFailed] = [question, key, [], false];
    if (question) this.#load();
    else this.#clear();
  }

  holdAtEnd(isHeld) {
    this.#heldAtEnd = isHeld;
    this.#place = isHeld ? this.#count - 1 : 0;
    this.#draw();
    this.#load();
  }

  #clear() {
    clearInterval(this.#timer);
    this.canvas.width = this.canvas.height = this.#timer = 0;
  }

  #draw() {
    const frame = this.#frames[this.#place];
    if (!frame) return;
    Object.assign(this.canvas, { width: frame.width, height: frame.height });
    this.canvas.getContext("2d").drawImage(frame, 0, 0);
  }

  #step() {
    const next = (this.#place + 1) % this.#count;
    if (this.#heldAtEnd || !this.#frames[next] || !this.canvas.checkVisibility()) return;
    this.#place = next;
    this.#draw();
  }

  #missing() {
    const places = Array.from({ length: this.#heldAtEnd ? 1 : this.#count }, (_, n) => (this.#place + n) % this.#count);
    return places.find((place) => !this.#frames[place]);
  }

  async #load() {
    const place = this.#missing();
    if (this.#isFetching || this.#hasFailed || !this.#question || place === undefined) return;
    const key = this.#key;
    const time = place / (this.#count - 1);
    this.#isFetching = true;
    try {
      const reply = await this.fetch("frame", { ...this.#question, time });
      const body = await (reply.ok ? createImageBitmap(await reply.blob()) : reply.json());
      if (reply.ok && this.#question) this.#receive(body, time, JSON.parse(reply.headers.get("X-GTL-Facts")), key);
      else if (key === this.#key && reply.status !== BUSY) this.#fail(body.error, reply.status === GONE);
    } catch {
      this.#fail("ComfyUI does not answer.", false);
    }
    this.#isFetching = false;
    this.#load();
  }

  #fail(message, isGone) {
    this.#hasFailed = true;
    this.#clear();
    if (isGone) this.listener.gone();
    else this.listener.failed(message);
  }

  #receive(frame, time, facts, key) {
    if (key !== this.#key) {
      // During a drag each answer is already out of date, and still the newest picture that there is.
      if (this.#heldAtEnd) this.canvas.getContext("2d").drawImage(frame, 0, 0);
      return frame.close();
    }
    if (!this.#frames.length) {
      this.#count = Math.min(Math.max(2, Math.round(facts.seconds * RATE) + 1), MOST_FRAMES);
      this.#place = Math.round(time * (this.#count - 1));
      clearInterval(this.#timer);
      this.#timer = setInterval(() => this.#step(), (1000 * facts.seconds) / (this.#count - 1));
      this.#frames[this.#place] = frame;
      this.#draw();
      this.listener.facts(facts);
    } else this.#frames[Math.round(time * (this.#count - 1))] = frame;
  }
}
