// A ruler, and a lane for the camera, each subject and each move. Keys and spans are dragged in time.
import { titleOf } from "./blocking.mjs";
import { drag, dragEdit, el, sharesOf } from "./dom.mjs";
import { keyAt, keysOf, retimeKey, setKey } from "./keys.mjs";
import { clamp, rounded } from "./numbers.mjs";
import { COLORS, subjectColor } from "./palette.mjs";

const MOST_TICKS = 12;
const percent = (share) => `${100 * share}%`;

// How each field that says how far a move goes is written.
const AMOUNTS = { degrees: "%°", metres: "% m", focal_length: "to % mm", f_stop: "f/%", speed: "% × speed" };

function summary(move) {
  const amounts = Object.entries(AMOUNTS).flatMap(([name, form]) =>
    typeof move[name] === "number" ? form.replace("%", rounded(move[name], 2)) : [],
  );
  const target = move.subject || (move.point ? "a point" : move.distance && `${rounded(move.distance, 2)} m ahead`);
  return [...amounts, target].filter(Boolean).join("  ·  ");
}

// Two small diamonds are easily missed, so keys that move the camera get a bar like any move's.
function keyedMotion([first, ...others]) {
  const reach = (name) =>
    Math.max(0, ...others.map((key) => Math.hypot(...key[name].map((value, axis) => value - first[name][axis]))));
  const [metres, degrees] = [rounded(reach("position"), 2), rounded(reach("rotation"), 1)];
  const amounts = [metres && `travel ${metres} m`, degrees && `turn ${degrees}°`].filter(Boolean);
  return amounts.length ? { from: first.time, to: others.at(-1).time, label: `keys ${amounts.join(" and ")}` } : null;
}

function lanesOf({ plan, catalogue }) {
  if (!plan) return [];
  const subject = (record, index) => {
    const selection = { kind: "subject", index };
    return { selection, name: record.name, color: subjectColor(index), record, span: ["enters", "exits"] };
  };
  const move = (record, index) => ({
    selection: { kind: "move", index },
    name: titleOf(record.kind),
    color: COLORS[catalogue.moves[record.kind].department],
    record,
    span: record.end > 0 && ["start", "end"], // a move that is complete at once holds for the whole shot
    label: summary(record),
  });
  const camera = {
    selection: { kind: "camera" },
    name: "Camera",
    color: COLORS.camera,
    motion: keyedMotion(plan.camera),
  };
  return [camera, ...plan.subjects.map(subject), ...plan.moves.map(move)];
}

function tickFrames(lastFrame) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, lastFrame / MOST_TICKS)));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((size) => lastFrame / size <= MOST_TICKS);
  return Array.from({ length: Math.floor(lastFrame / step) + 1 }, (_, tick) => tick * step);
}

export class Timeline {
  #store;
  #lanes = [];
  #pressed = null;
  #ticks = el("div.gtl-track");
  #ready = el("div.gtl-ready");
  #rows = el("div.gtl-lanes");
  #playhead = el("div.gtl-playhead");

  constructor(store) {
    this.#store = store;
    this.element = el(
      "div.gtl-timeline",
      { onpointerdown: (press) => this.#press(press), ondblclick: () => this.#pressed && setKey(store) },
      el("div.gtl-ruler", this.#ticks, el("div.gtl-track", this.#ready)),
      this.#rows,
      el("div.gtl-track.gtl-over", this.#playhead),
    );
    store.watch(
      () => [store.lastFrame],
      () => this.#showTicks(),
    );
    store.watch(
      () => [store.plan, store.selection],
      () => this.#showLanes(),
    );
    store.watch(
      () => [store.selection],
      () => this.#reveal(),
    );
    store.watch(
      () => [store.plan, store.selection, store.time],
      () => this.#showPlayhead(),
    );
    store.watch(
      () => [store.pictures.revision, !store.plan],
      () => this.#showReady(),
    );
  }

  #showTicks() {
    const store = this.#store;
    const tick = (frame) => el("span.gtl-tick", { style: `left: ${percent(store.timeOf(frame))}` }, String(frame));
    this.#ticks.replaceChildren(...tickFrames(store.lastFrame).map(tick));
  }

  // Frames that the lens view already has.
  #showReady() {
    const { pictures, lastFrame, plan } = this.#store;
    const share = (frame) => percent(clamp(frame / (lastFrame || 1), 0, 1));
    const stops = (plan ? pictures.runs() : []).flatMap(([first, last]) => {
      const [from, to] = [share(first - 0.5), share(last + 0.5)];
      return [`transparent ${from}`, `currentColor ${from} ${to}`, `transparent ${to}`];
    });
    this.#ready.style.background = stops.length ? `linear-gradient(to right, ${stops.join()})` : "";
  }

  #showLanes() {
    this.#lanes = lanesOf(this.#store);
    this.#rows.replaceChildren(...this.#lanes.map((lane, number) => this.#row(lane, number)));
  }

  #row(lane, number) {
    const { plan, selection } = this.#store;
    const key = ({ time, ease }) =>
      el(`span.gtl-key${ease ? ".gtl-eased" : ""}`, {
        style: `left: ${percent(time)}`,
        "data-frame": this.#store.frameOf(time),
        "data-time": time,
      });
    const bar = lane.record ? this.#bar(lane) : lane.motion && this.#motionBar(lane.motion);
    const track = el("div.gtl-track", bar, ...keysOf(plan, lane.selection).map(key));
    const selected = selection.kind === lane.selection.kind && selection.index === lane.selection.index;
    const attributes = { style: `--color: ${lane.color}`, "data-lane": number, "aria-selected": selected };
    return el(`div.gtl-lane.gtl-${lane.selection.kind}-lane`, attributes, el("span.gtl-lane-name", lane.name), track);
  }

  #bar({ record, span, label }) {
    const [from, to] = span ? span.map((name) => record[name]) : [0, 1];
    const grips = span ? [0, 1].map((end) => el("b", { "data-end": end })) : [];
    const style = `left: ${percent(from)}; width: ${percent(Math.max(0, to - from))}`;
    return el(`div.gtl-span${span ? "" : ".gtl-whole"}`, { style }, label && el("span", label), ...grips);
  }

  #motionBar({ from, to, label }) {
    return el(
      "div.gtl-span.gtl-keyed",
      { style: `left: ${percent(from)}; width: ${percent(to - from)}` },
      el("span", label),
    );
  }

  // Not scrollIntoView, which would also scroll the graph's own containers.
  #reveal() {
    const [rows, row] = [this.#rows, this.#rows.querySelector("[aria-selected=true]")];
    if (row)
      rows.scrollTop = clamp(rows.scrollTop, row.offsetTop + row.offsetHeight - rows.clientHeight, row.offsetTop);
  }

  #showPlayhead() {
    const store = this.#store;
    this.#playhead.style.left = percent(store.timeOf(store.frame));
    const current = keyAt(store)?.time;
    for (const key of this.#rows.querySelectorAll(".gtl-key")) {
      const isCurrent = Number(key.dataset.time) === current && key.closest("[aria-selected=true]");
      key.classList.toggle("gtl-current", Boolean(isCurrent));
    }
  }

  #frameAt(event) {
    return this.#store.frameOf(clamp(sharesOf(this.#ticks, event)[0], 0, 1));
  }

  // The pointer is captured by the timeline, since every edit replaces the lanes.
  #press(press) {
    const [store, { target }] = [this.#store, press];
    const lane = (this.#pressed = this.#lanes[target.closest(".gtl-lane")?.dataset.lane]);
    if (press.button || target === this.#rows) return;
    if (lane) store.select(lane.selection);
    if (target.matches(".gtl-lane-name")) {
      this.#pressed = null;
    } else if (target.matches(".gtl-key")) {
      store.seekTime(Number(target.dataset.time));
      dragEdit(store, this.element, press, { move: (event) => retimeKey(store, this.#frameAt(event)) });
    } else if (target.matches(".gtl-span b") || (target.closest(".gtl-move-lane .gtl-span") && lane.span)) {
      this.#dragSpan(press, lane, target.dataset.end);
    } else {
      store.seek(this.#frameAt(press));
      drag(this.element, press, { move: (event) => store.seek(this.#frameAt(event)) });
    }
  }

  /** `end` is "0" or "1" for one of the span's ends, and undefined for all of it. */
  #dragSpan(press, { selection: { kind, index }, record, span }, end) {
    const store = this.#store;
    const [first, last] = span.map((name) => store.frameOf(record[name]));
    const move = (event) => {
      const frame = this.#frameAt(event);
      const shift = clamp(frame - this.#frameAt(press), -first, store.lastFrame - last);
      const ends = { 0: [Math.min(frame, last - 1), last], 1: [first, Math.max(frame, first + 1)] }[end];
      const [from, to] = (ends ?? [first + shift, last + shift]).map((each) => store.timeOf(each));
      if (from < to) store.edit((plan) => Object.assign(plan[`${kind}s`][index], { [span[0]]: from, [span[1]]: to }));
    };
    dragEdit(store, this.element, press, { move });
  }
}
