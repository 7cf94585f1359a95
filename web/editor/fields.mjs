// Form controls. Each reads through `get` and writes through `set`, and returns { element, sync }.
import { dragEdit, el } from "./dom.mjs";
import { clamp, rounded } from "./numbers.mjs";

/** The `get` and `set` for one of the plan's own fields. */
export const planField = (store, name) => ({
  get: () => store.plan[name],
  set: (value) => store.edit((plan) => (plan[name] = value)),
});

/** A labelled line of a form, which `shown` can hide. */
export function row(label, controls, { title = "", shown = () => true } = {}) {
  const element = el("div.gtl-row", { title }, el("span.gtl-label", label), ...controls.map((each) => each.element));
  const sync = () => {
    element.hidden = !shown();
    if (!element.hidden) controls.forEach((control) => control.sync?.());
  };
  return { element, sync };
}

export function note(text) {
  const element = el("p.gtl-note");
  const sync = () => {
    element.textContent = text() || "";
    element.hidden = !element.textContent;
  };
  return { element, sync };
}

/** Click to type, or drag sideways to scrub: `step` a pixel, a tenth of it with Shift. */
export function number(store, label, options) {
  const { get, set, unit = "", step = 0.01, least = -1e5, most = 1e5, whole = false, locked = () => false } = options;
  const input = el("input", { "aria-label": label, inputmode: "decimal", autocomplete: "off" });
  const element = el("label.gtl-number", input, unit && el("span", unit));
  let shown = "";
  const show = () => (input.value = shown = String(rounded(get(), 3)));
  const write = (value) => set(clamp(rounded(value, whole ? 0 : 4), least, most));
  input.addEventListener("change", () => {
    const value = Number(input.value.replace(",", ".").trim() || NaN);
    if (Number.isFinite(value)) write(value);
    show();
  });
  input.addEventListener("keydown", ({ key, shiftKey }) => {
    if (key === "Escape") show();
    const direction = { ArrowUp: 1, ArrowDown: -1 }[key];
    if (direction) write(get() + direction * (whole ? 1 : step * (shiftKey ? 1 : 10)));
  });
  element.addEventListener("mousedown", (event) => document.activeElement !== input && event.preventDefault());
  element.addEventListener("click", (event) => event.preventDefault()); // a scrub must not end in typing
  element.addEventListener("pointerdown", (press) => {
    if (press.button || input.disabled || document.activeElement === input) return;
    const from = get();
    const move = (event, dx) => write(from + Math.round(dx) * step * (event.shiftKey ? 0.1 : 1));
    dragEdit(store, element, press, { move, click: () => (input.focus(), input.select()) });
  });
  const sync = () => {
    input.disabled = locked();
    if (input.value === shown) show(); // unless it is being typed in
  };
  return { element, sync };
}

function captioned(caption, control) {
  control.element.prepend(el("i", caption));
  control.element.classList.add("gtl-part");
  return control;
}

/** A time from 0 to 1, shown as a frame number. `least` and `most` give frames. */
export function frameNumber(store, label, { get, set, least = () => 0, most = () => store.lastFrame }) {
  return number(store, label, {
    get: () => store.frameOf(get()),
    set: (frame) => set(store.timeOf(clamp(frame, least(), most()))),
    step: 0.25,
    whole: true,
  });
}

/** The frames over which a record runs, between two of its fields. `canBeEmpty` lets it begin and end on frame 0. */
export function spanRow(store, label, [first, last], read, write, canBeEmpty = false) {
  const frameOf = (name) => store.frameOf(read()[name]);
  const end = (name, bounds) => {
    const access = { get: () => read()[name], set: (time) => write({ [name]: time }) };
    return captioned(name, frameNumber(store, name, { ...access, ...bounds }));
  };
  const earliestEnd = () => (canBeEmpty && read()[first] === 0 ? 0 : frameOf(first) + 1);
  return row(label, [end(first, { most: () => frameOf(last) - 1 }), end(last, { least: earliestEnd })]);
}

const AXES = [
  ["right", 1],
  ["up", -1], // the shot's y points down
  ["away", 1],
];

/** Three numbers of one array. `names` holds a label and a sign for each. */
export function triple(store, prefix, { get, set, names = AXES, ...options }) {
  return names.map(([name, sign], axis) => {
    const control = number(store, `${prefix} ${name}`, {
      get: () => sign * get()[axis],
      set: (value) => set(get().with(axis, sign * value)),
      ...options,
    });
    return captioned(name, control);
  });
}

/** `options()` lists [value, label] pairs. */
export function choice(label, { get, set, options }) {
  const element = el("select", { "aria-label": label, onchange: () => set(element.value) });
  let listed = "";
  const sync = () => {
    const pairs = options();
    if (listed !== (listed = JSON.stringify(pairs))) {
      element.replaceChildren(...pairs.map(([value, text]) => el("option", { value }, text)));
    }
    element.value = get();
  };
  return { element, sync };
}

/** A choice among named values, which reads "custom" for any other. */
export function preset(label, presets, { get, set }) {
  const current = () => Object.keys(presets).find((name) => String(presets[name]) === String(get())) ?? "custom";
  return choice(label, {
    get: current,
    set: (name) => name in presets && set(structuredClone(presets[name])),
    options: () => [...new Set([...Object.keys(presets), current()])].map((name) => [name, name]),
  });
}

export function text(label, { get, set }) {
  const element = el("input", { "aria-label": label, maxlength: 190, autocomplete: "off", spellcheck: false });
  let shown = "";
  const show = () => (element.value = shown = get());
  element.addEventListener("change", () => (set(element.value), show()));
  element.addEventListener("keydown", ({ key }) => key === "Escape" && show());
  return { element, sync: () => element.value === shown && show() };
}

export function toggle(label, { get, set }) {
  const input = el("input", { type: "checkbox", onchange: () => set(input.checked) });
  return { element: el("label.gtl-toggle", input, label), sync: () => (input.checked = get()) };
}
