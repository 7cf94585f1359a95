// One editor's state: the shot's text, its history, what Python made of it, and what the person is looking at.
import { followPhoto } from "./anchors.mjs";
import { Clouds } from "./clouds.mjs";
import { clamp } from "./numbers.mjs";
import { Pictures } from "./pictures.mjs";
import { shotText } from "./shot_file.mjs";

const MOST_UNDOS = 200;
const CAMERA = { kind: "camera" };
const REMEMBERED = ["text", "plan", "undos", "redos", "time", "selection", "typed", "showsSource"];
// A shot file that leaves out one of these groups lets its scene choose it.
const FROM_THE_SCENE = [["width", "height", "sensor_width"], ["frames"]];

/** What Python may have chosen for the scene, of a plan. */
const staging = (plan) =>
  JSON.stringify([...FROM_THE_SCENE.flat().map((name) => plan[name]), plan.photo, plan.camera[0]?.rotation]);

export class Store {
  text = ""; // the widget's value; only an edit rewrites it
  plan = null; // null while the text is unread or unreadable
  outline = null; // the last evaluation that succeeded
  source = null; // the question that gave `outline`
  scene = { connected: false, name: "", masks: [], wired: [] };
  hasNewMasks = false;
  error = ""; // why the text does not evaluate
  notice = ""; // why the last action did nothing
  time = 1; // 0 to 1. At the end, a first drag makes a move; at the start, it would carry the photo along.
  selection = CAMERA; // kind: camera, lens, format, or subject or move with an index
  tool = "translate";
  picking = null; // { purpose, use(point) } while waiting for a click
  playing = false;
  dragging = false;
  fullWindow = false;
  showsSource = false;
  typed = null; // JSON that the person has typed and not applied
  undos = [];
  redos = [];

  #watchers = [];
  #disposal = new AbortController();
  #scheduled = false;
  #evaluating = false;
  #stale = false;
  #asking = 0;
  #beforeDrag = null;
  #dragRemembered = false;

  constructor(server, catalogue, host) {
    Object.assign(this, { server, catalogue, host, disposed: this.#disposal.signal });
    this.pictures = new Pictures(this);
    this.clouds = new Clouds(this);
  }

  /** Calls `show` on the next screen frame whenever one of the values that `inputs` lists has changed. */
  watch(inputs, show) {
    this.#watchers.push({ inputs, show, seen: null });
    this.set({});
  }

  set(changes) {
    Object.assign(this, changes);
    if (this.#scheduled) return;
    this.#scheduled = true;
    requestAnimationFrame(() => this.#notify());
  }

  #notify() {
    this.#scheduled = false;
    for (const watcher of this.#watchers) {
      const values = watcher.inputs();
      if (watcher.seen && values.every((value, i) => Object.is(value, watcher.seen[i]))) continue;
      watcher.seen = values;
      watcher.show();
    }
  }

  dispose() {
    if (this.text) this.host.memory.state = Object.fromEntries(REMEMBERED.map((name) => [name, this[name]]));
    this.#watchers = [];
    this.playing = false;
    this.#disposal.abort();
  }

  /** Whether either view still waits for the server. */
  get busy() {
    return this.#evaluating || this.#asking > 0 || this.pictures.pending || this.clouds.pending;
  }

  get isVideo() {
    return Boolean(this.outline?.scene?.video);
  }

  get lastFrame() {
    return Math.max(0, (this.plan?.frames ?? 1) - 1);
  }

  get frame() {
    return this.frameOf(this.time);
  }

  /** The playhead within the outline, which lags the plan by one answer. */
  get shownFrame() {
    return Math.min(this.frame, (this.outline?.frames ?? 1) - 1);
  }

  frameOf(time) {
    return Math.round(time * this.lastFrame);
  }

  timeOf(frame) {
    return clamp(Math.round(frame) / (this.lastFrame || 1), 0, 1);
  }

  seek(frame) {
    this.set({ time: this.timeOf(frame), playing: false });
  }

  /** To a key's own time, which tells it from another key that rounds to the same frame. */
  seekTime(time) {
    this.set({ time, playing: false });
  }

  select(selection) {
    const { kind, index } = this.selection;
    if (selection.kind === kind && selection.index === index) return;
    const tool = this.tool === "scale" && selection.kind !== "subject" ? "translate" : this.tool;
    this.set({ selection, tool, picking: null });
  }

  /** Text from the workflow, which has a history of its own. Text that the node's last editor left keeps ours. */
  open(text) {
    const { state } = this.host.memory;
    delete this.host.memory.state;
    this.set(state?.text === text ? state : { undos: [], redos: [], plan: null });
    this.#show({ text, plan: this.plan });
  }

  /** Text from the person, as one step of the history. */
  replace(text) {
    if (text !== this.text) this.#commit({ text, plan: null });
  }

  /** `change` edits a copy of the plan in place. */
  edit(change) {
    if (!this.plan) return;
    const plan = structuredClone(this.plan);
    change(plan);
    if (this.scene.connected && !this.isVideo) followPhoto(this.plan, plan, this.outline?.scene);
    if (JSON.stringify(plan) !== JSON.stringify(this.plan)) this.#commit({ text: this.#textOf(plan), plan });
  }

  /** What the scene chose stays out of the text until the person changes it, so that another photo can choose again. */
  #textOf(plan) {
    const written = JSON.parse(this.text).plan;
    const isOpen = (name) => !(name in written) && plan[name] === this.plan[name];
    const open = FROM_THE_SCENE.filter((names) => names.every(isOpen)).flat();
    const chosen = Object.fromEntries(Object.entries(plan).filter(([name]) => !open.includes(name)));
    return shotText(chosen);
  }

  /** All edits between these two are one step of the history. */
  beginDrag() {
    const { text, plan, undos, redos, time } = this;
    this.#beforeDrag = { text, plan, undos, redos, time };
    this.#dragRemembered = false;
    this.set({ dragging: true, playing: false });
  }

  endDrag() {
    this.set({ dragging: false });
    if (this.#dragRemembered) this.host.settle();
  }

  /** As if the drag had never begun. */
  cancelDrag() {
    const { text, plan, ...rest } = this.#beforeDrag;
    this.set({ ...rest, dragging: false });
    this.#write({ text, plan });
  }

  undo() {
    this.#travel(this.undos, this.redos);
  }

  redo() {
    this.#travel(this.redos, this.undos);
  }

  #travel(from, to) {
    if (!from.length || this.dragging) return;
    to.push({ text: this.text, plan: this.plan });
    this.#write(from.pop());
  }

  #commit(version) {
    if (!(this.dragging && this.#dragRemembered)) {
      this.undos = [...this.undos.slice(1 - MOST_UNDOS), { text: this.text, plan: this.plan }];
    }
    this.#dragRemembered = true;
    this.redos = [];
    this.#write(version);
  }

  #write(version) {
    this.#show(version);
    this.host.write(version.text);
    if (!this.dragging) this.host.settle();
  }

  #show({ text, plan }) {
    const { kind, index } = this.selection;
    const gone = index !== undefined && !plan?.[`${kind}s`][index];
    this.set({ text, plan, notice: "", picking: null, ...(plan ? {} : { error: "" }) });
    if (gone) this.select(CAMERA);
    this.evaluate();
  }

  /** `fresh` says that the server may have gained or lost the scene, even under the same name. */
  useScene({ fresh, hasNewMasks, ...scene }) {
    const [before, after] = [this.scene, scene].map(({ name, wired }) => JSON.stringify([name, wired]));
    if (JSON.stringify(scene) !== JSON.stringify(this.scene)) this.set({ scene });
    if (hasNewMasks) this.set({ hasNewMasks });
    if ((before !== after || fresh) && this.text) this.evaluate();
  }

  get #question() {
    return { shot: this.text, scene: this.scene.name, wired: this.scene.wired };
  }

  /** Python's answer about the shot as it is. Null if the shot has changed since, or if the notice says why not. */
  async ask(route, question) {
    const { text } = this;
    this.#asking++;
    this.set({ notice: "" });
    const refused = ({ message: notice }) => (this.set({ notice }), null);
    const answer = await this.server.answer(route, { ...this.#question, ...question }).catch(refused);
    this.#asking--;
    this.set({});
    return text === this.text ? answer : null;
  }

  /** One question at a time: a drag skips the states that it has already left. */
  async evaluate() {
    this.#stale = true;
    if (this.#evaluating) return;
    this.#evaluating = true;
    while (this.#stale && !this.disposed.aborted) {
      this.#stale = false;
      await this.#ask(this.#question);
    }
    this.#evaluating = false;
    this.set({});
  }

  async #ask(source) {
    const { plan, outline, message = "" } = await this.server.answer("/evaluate", source).catch((refusal) => refusal);
    const isRestaged = plan && this.plan && staging(plan) !== staging(this.plan);
    if (source.shot === this.text)
      this.set({ plan: (isRestaged ? plan : (this.plan ?? plan)) ?? null, error: message });
    if (outline) this.set({ outline, source });
  }
}
