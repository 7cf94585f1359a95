// The Director's face: the photo, to click on, and beside it the move, to watch and to drag.
import { Player } from "./player.js";

const MOST_DRAG = 2; // pictures
const SLOP = 4; // px that a click may wander
const MARKS = { at: "subject", focus: "focus" };
const STYLES = `
  .gtl-director { display: grid; grid-template: minmax(0, 1fr) auto / 1fr 1fr; gap: 6px; height: 100%; min-height: 260px;
    contain: size; font: 11px/15px sans-serif; color: var(--descrip-text, #aaa); user-select: none; }
  .gtl-director .pane { position: relative; overflow: hidden; border-radius: 6px; background: #111; container-type: size;
    display: grid; place-items: center; }
  .gtl-director .picture { position: relative; width: min(100cqw, 100cqh * var(--shape, 1)); aspect-ratio: var(--shape, 1);
    touch-action: none; cursor: crosshair; }
  .gtl-director img, .gtl-director canvas { position: absolute; inset: 0; width: 100%; height: 100%; object-fit: contain; }
  .gtl-director canvas { cursor: grab; touch-action: none; }
  .gtl-director .mark { position: absolute; width: 18px; height: 18px; margin: -9px; box-sizing: border-box; cursor: move;
    border: 2px solid #ffc247; border-radius: 50%; outline: 1px solid #000; color: #ffc247; }
  .gtl-director .mark.focus { border-color: #6cf; color: #6cf; }
  .gtl-director .mark.found { border-style: dashed; pointer-events: none; }
  .gtl-director .mark::after { content: attr(aria-label); position: absolute; top: 17px; left: 50%; translate: -50%;
    padding: 0 3px; border-radius: 3px; background: #000a; pointer-events: none; }
  .gtl-director .notice { position: relative; margin: 10px; text-align: center; color: #ddd; }
  .gtl-director footer { grid-column: 1 / 3; display: flex; gap: 6px; align-items: center; min-height: 30px; }
  .gtl-director footer p { flex: 1; margin: 0; }
  .gtl-director button { padding: 3px 8px; border: 1px solid #666; border-radius: 4px; background: #333; color: #ddd;
    font: inherit; cursor: pointer; }
  .gtl-director [hidden] { display: none; }`;

function create(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

document.head.append(create("style", { textContent: STYLES }));

const within = (value, least, most) => Math.round(Math.min(Math.max(value, least), most) * 1000) / 1000;

/** Calls `moved(event, isOver, hasMoved)` until the pointer that went down is let go. The graph sees none of it. */
function onPress(element, begin) {
  element.addEventListener("pointerdown", (down) => {
    if (down.button !== 0) return;
    down.stopPropagation();
    element.setPointerCapture(down.pointerId);
    const moved = begin(down);
    let hasMoved = false;
    element.onpointermove = element.onpointerup = (event) => {
      const isOver = event.type === "pointerup";
      hasMoved ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > SLOP;
      if (isOver) element.onpointermove = element.onpointerup = null;
      if (isOver || hasMoved) moved(event, isOver, hasMoved);
    };
  });
}

export class Face {
  #state = { marks: {} };
  #facts = {}; // of the move that is playing
  #problem = "";
  #photoKey = null;
  #image = create("img", { draggable: false, alt: "" });
  #canvas = create("canvas", { width: 0, height: 0 });
  #marks = Object.entries(MARKS).map(([key, ariaLabel]) => [key, create("div", { ariaLabel })]);
  #picture = create("div", { className: "picture" }, this.#image, ...this.#marks.map(([, mark]) => mark));
  #notice = create("p", { className: "notice" });
  #hint = create("p");
  #run = create("button", { className: "notice", textContent: "Preview", onclick: () => this.host.run() });
  #clear = create("button", { textContent: "Clear", onclick: () => this.host.mark({}) });
  #edit = create("button", { textContent: "Open in editor", onclick: () => this.#openInEditor() });

  constructor(host) {
    this.host = host;
    const panes = [[this.#picture], [this.#canvas, this.#run, this.#notice]];
    this.element = create(
      "div",
      { className: "gtl-director" },
      ...panes.map((parts) => create("div", { className: "pane" }, ...parts)),
      create("footer", {}, this.#hint, this.#clear, this.#edit),
    );
    this.player = new Player(this.#canvas, host.fetch, {
      facts: (facts) => this.#learn(facts, ""),
      failed: (message) => this.#learn({}, message),
      gone: host.forget,
    });
    this.#image.onload = () =>
      this.#picture.style.setProperty("--shape", this.#image.naturalWidth / this.#image.naturalHeight);
    this.#image.onerror = () => (this.#picture.hidden = true);
    onPress(this.#picture, (down) => this.#pressPhoto(down));
    onPress(this.#canvas, (down) => this.#pressMove(down));
  }

  /** `kept` names the node's scene on the server, once it has run. `photo` is an address that shows it before then. */
  show(state) {
    this.#state = state;
    if (!state.kept) [this.#facts, this.#problem] = [{}, ""];
    this.player.play(this.#question());
    this.#showPhoto();
    this.#paint();
  }

  stop() {
    this.player.play(null);
  }

  #question() {
    const { kept, marks, settings } = this.#state;
    return kept ? { ...kept, direction: { ...marks, ...settings } } : null;
  }

  #learn(facts, problem) {
    [this.#facts, this.#problem] = [facts, problem];
    this.#paint();
  }

  async #showPhoto() {
    const { photo, kept } = this.#state;
    const key = photo ?? kept?.scene;
    if (key === this.#photoKey) return;
    this.#photoKey = key;
    URL.revokeObjectURL(this.#image.src);
    this.#picture.hidden = !key;
    if (photo) this.#image.src = photo;
    else if (key) {
      const reply = await this.host.fetch("photo", this.#question());
      if (reply.ok && key === this.#photoKey) this.#image.src = URL.createObjectURL(await reply.blob());
    }
  }

  #paint() {
    const { marks, kept } = this.#state;
    for (const [key, mark] of this.#marks) {
      const place = marks[key] ?? this.#facts[key];
      Object.assign(mark, { hidden: !place, className: `mark ${key} ${marks[key] ? "" : "found"}` });
      if (place) Object.assign(mark.style, { left: `${100 * place[0]}%`, top: `${100 * place[1]}%` });
    }
    const next = !marks.at ? "Click the subject." : !marks.focus ? "A second click pulls focus there." : "";
    const stripes = kept && kept.filmed_by !== "no model" ? "The model invents what is striped." : "";
    this.#hint.textContent = [this.#facts.description, next, stripes].join(" ");
    Object.assign(this.#notice, { textContent: this.#problem, hidden: !this.#problem });
    this.#run.hidden = Boolean(kept);
    this.#clear.hidden = !Object.keys(marks).length;
    this.#edit.hidden = !this.#facts.at;
  }

  // A mark is dragged to move it, and clicked to remove it. Anywhere else sets the next one, and a third starts again.
  #pressPhoto(down) {
    const { at, focus, ...rest } = this.#state.marks;
    const [held] = this.#marks.find(([, mark]) => mark === down.target) ?? [];
    const others = held || !(at && focus) ? this.#state.marks : rest;
    const key = held ?? (at && !focus ? "focus" : "at");
    return ({ clientX, clientY }, isOver, hasMoved) => {
      const { left, top, width, height } = this.#picture.getBoundingClientRect();
      const place = [(clientX - left) / width, (clientY - top) / height].map((share) => within(share, 0, 1));
      this.host.mark({ ...others, [key]: held && !hasMoved ? undefined : place }, isOver);
    };
  }

  #pressMove(down) {
    const { marks } = this.#state;
    const [x, y] = marks.end ?? [0, 0];
    const { width, height } = this.#canvas.getBoundingClientRect();
    this.player.holdAtEnd(true);
    return ({ clientX, clientY }, isOver, hasMoved) => {
      const end = [x + (clientX - down.clientX) / width, y + (clientY - down.clientY) / height];
      if (hasMoved) this.host.mark({ ...marks, end: end.map((share) => within(share, -MOST_DRAG, MOST_DRAG)) }, isOver);
      if (isOver) this.player.holdAtEnd(false);
    };
  }

  async #openInEditor() {
    const reply = await this.host.fetch("plan", this.#question());
    if (reply.ok) this.host.edit(await reply.text());
    else this.#learn(this.#facts, (await reply.json()).error);
  }
}
