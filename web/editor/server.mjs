// The pack's routes. Python evaluates every key and draws every condition.

const BUSY = 429;
const RETRY_DELAY = 250; // ms

/** The server's reason, with the plan if that much could be read. */
class Refusal extends Error {
  constructor({ error, plan }) {
    super(error);
    this.plan = plan;
  }
}

export class Server {
  #fetch;

  constructor(fetch) {
    this.#fetch = fetch;
  }

  async #ask(route, question) {
    const headers = { "Content-Type": "application/json" };
    const options = question && { method: "POST", headers, body: JSON.stringify(question) };
    const reply = await this.#fetch(route, options).catch(() => {
      throw new Refusal({ error: "ComfyUI does not answer. The shot is safe in the workflow; start the server." });
    });
    if (reply.ok) return reply;
    if (reply.status === BUSY) {
      await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY * (1 + Math.random())));
      return this.#ask(route, question);
    }
    throw new Refusal(await reply.json().catch(() => ({ error: `ComfyUI answered ${reply.status}. See its log.` })));
  }

  async answer(route, question) {
    return (await this.#ask(route, question)).json();
  }

  async frame(question) {
    const reply = await this.#ask("/frame", question);
    return { blob: await reply.blob(), unseen: JSON.parse(reply.headers.get("X-GTL-Unseen")) };
  }

  async cloud(scene, videoFrame) {
    const bytes = await (await this.#ask("/cloud", { scene, video_frame: videoFrame })).arrayBuffer();
    const values = bytes.byteLength / 5; // each has four bytes of position and one of colour
    return {
      scene,
      videoFrame,
      positions: new Float32Array(bytes, 0, values),
      colors: new Uint8Array(bytes, 4 * values),
    };
  }
}
