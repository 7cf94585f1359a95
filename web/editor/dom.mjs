// Building elements and following drags. Text only ever becomes text nodes.
import { clamp } from "./numbers.mjs";

// Strokes on a 16 by 16 grid.
const ICONS = {
  translate: "M8 1.5v13M1.5 8h13M6 3.5l2-2 2 2M6 12.5l2 2 2-2M3.5 6l-2 2 2 2M12.5 6l2 2-2 2",
  rotate: "M13.5 8a5.5 5.5 0 1 1-1.8-4.1M12.5 1v3.5H9",
  scale: "M2 8h6v6H2zM9.5 2H14v4.5M14 2 9.5 6.5",
  undo: "M5.5 3 2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H6",
  redo: "m10.5 3 3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h4",
  play: "M4.5 2.5v11l9-5.5z",
  pause: "M5 3v10M11 3v10",
  previous: "M3.5 3v10M12.5 3.5v9L6 8z",
  next: "M12.5 3v10M3.5 3.5v9L10 8z",
  key: "m8 2.5 5.5 5.5L8 13.5 2.5 8z",
  remove: "M2.5 4h11M6 4V2h4v2M4 4l.7 10h6.6L12 4",
  pick: "M8 1v4M8 11v4M1 8h4M11 8h4M12.5 8a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0",
  close: "m4 4 8 8M12 4l-8 8",
  source: "m5 4.5-3.5 3.5L5 11.5M11 4.5 14.5 8 11 11.5M9 3 7 13",
  open: "M8 10V2M5 5l3-3 3 3M2.5 10v3.5h11V10",
  download: "M8 2v8M5 7l3 3 3-3M2.5 10v3.5h11V10",
  expand: "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4",
  guides: "M2 2h12v12H2zM6 2v12M10 2v12M2 6h12M2 10h12",
  up: "m4 10 4-4 4 4",
  down: "m4 6 4 4 4-4",
};

/** `el("div.a.b", { attributes, onclick }, ...children)`; the object is optional. */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  element.append(...children.filter(Boolean));
  return element;
}

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 16 16");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

export function button(label, onclick, title = "") {
  return el("button", { type: "button", title, onclick }, label);
}

export function iconButton(name, label, onclick, shortcut = "") {
  const title = shortcut ? `${label} (${shortcut})` : label;
  return el("button.gtl-icon", { type: "button", title, "aria-label": label, onclick }, icon(name));
}

/** Keeps a button lit while `pressed()` holds, and usable while `enabled()` does. */
export function live(store, element, { pressed, enabled }) {
  store.watch(
    () => [pressed?.(), enabled?.()],
    () => {
      if (pressed) element.setAttribute("aria-pressed", Boolean(pressed()));
      if (enabled) element.disabled = !enabled();
    },
  );
  return element;
}

const CLICK_SLACK = 3; // px

/**
 * Follows the pointer from `press`. `move(event, dx, dy)` gets the whole way so far; `click` is for a still press.
 * Esc ends the drag with `cancel`, if there is one.
 */
export function drag(element, press, { start, move, end, cancel = end, click }) {
  const listening = new AbortController();
  const options = { signal: listening.signal };
  let moved = false;
  const follow = (event) => {
    const [dx, dy] = [event.clientX - press.clientX, event.clientY - press.clientY];
    if (!moved && Math.hypot(dx, dy) < CLICK_SLACK) return;
    if (!moved) start?.();
    moved = true;
    move?.(event, dx, dy);
  };
  const finish = (event) => {
    listening.abort();
    if (moved) end?.();
    else if (event.type === "pointerup") click?.(event);
  };
  const escape = (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    listening.abort();
    if (moved) cancel?.();
  };
  document.addEventListener("keydown", escape, { ...options, capture: true });
  element.setPointerCapture(press.pointerId);
  element.addEventListener("pointermove", follow, options);
  for (const type of ["pointerup", "lostpointercapture"]) element.addEventListener(type, finish, options);
}

/** A drag whose edits are undone as one. */
export function dragEdit(store, element, press, handlers) {
  const history = { start: () => store.beginDrag(), end: () => store.endDrag(), cancel: () => store.cancelDrag() };
  drag(element, press, { ...history, ...handlers });
}

/** Where an event is in an element, from 0 to 1 each way, however the graph is zoomed. */
export function sharesOf(element, event) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [(event.clientX - left) / width, (event.clientY - top) / height];
}

const MOST_DENSITY = 2;

/** Gives a canvas the pixels that it covers on screen, and returns its context, which draws in CSS pixels. */
export function sharpContext(canvas) {
  const zoom = canvas.getBoundingClientRect().width / canvas.clientWidth;
  const density = clamp(devicePixelRatio * zoom, 1, MOST_DENSITY);
  canvas.width = Math.round(canvas.clientWidth * density);
  canvas.height = Math.round(canvas.clientHeight * density);
  const context = canvas.getContext("2d");
  context.scale(density, density);
  return context;
}

export function onResize(store, element, listener) {
  const observer = new ResizeObserver(listener);
  observer.observe(element);
  store.disposed.addEventListener("abort", () => observer.disconnect());
}
