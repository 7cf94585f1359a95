// Play, the frame counter, and the buttons for keys.
import { el, icon, iconButton, live } from "./dom.mjs";
import { number } from "./fields.mjs";
import { canRemoveKey, hasKeys, keyAt, removeKey, seekKey, setKey } from "./keys.mjs";

/** Loops at the shot's rate, and waits for any frame that the lens view has not got yet. */
function play(store, isCurrent) {
  let due = performance.now();
  const tick = (now) => {
    if (!store.playing || !isCurrent() || !store.plan) return;
    const interval = 1000 / store.plan.fps;
    let frame = store.frame;
    due = Math.max(due, now - Math.max(interval, 250)); // after a stall, carry on from here
    for (let steps = 0; due <= now && steps <= store.lastFrame; steps++) {
      const next = frame < store.lastFrame ? frame + 1 : 0;
      if (store.pictures.ready(next)) [frame, due] = [next, due + interval];
      else due = now + 1;
    }
    if (frame !== store.frame) store.set({ time: store.timeOf(frame) });
    requestAnimationFrame(tick);
  };
  requestAnimationFrame(tick);
}

function playButton(store) {
  const element = iconButton("play", "Play", () => store.set({ playing: !store.playing }), "Space");
  let runs = 0;
  store.watch(
    () => [store.playing],
    () => {
      const run = ++runs;
      element.replaceChildren(icon(store.playing ? "pause" : "play"));
      element.setAttribute("aria-pressed", store.playing);
      if (store.playing) play(store, () => run === runs);
    },
  );
  return element;
}

function lensReadout({ outline, shownFrame: frame }) {
  if (!outline) return "";
  const parts = [`${outline.focal_length[frame].toFixed(1)} mm`];
  if (outline.f_stop?.[frame]) parts.push(`f/${Number(outline.f_stop[frame].toFixed(1))}`);
  if (outline.focus_distance) parts.push(`focus ${outline.focus_distance[frame].toFixed(2)} m`);
  return parts.join("  ·  ");
}

export function transport(store) {
  const counter = number(store, "frame", {
    get: () => store.frame,
    set: (to) => store.seek(to),
    step: 0.25,
    whole: true,
  });
  const [clock, lens] = [el("span.gtl-clock"), el("span.gtl-lens-readout")];
  store.watch(
    () => [store.frame, store.plan, store.outline],
    () => {
      const seconds = (frame) => (frame / (store.plan?.fps ?? 1)).toFixed(2);
      counter.sync();
      clock.textContent = `${seconds(store.frame)} of ${seconds(store.lastFrame)} s`;
      lens.textContent = lensReadout(store);
    },
  );
  const add = live(
    store,
    iconButton("key", "Set a key", () => setKey(store), "K"),
    {
      pressed: () => Boolean(keyAt(store)),
      enabled: () => hasKeys(store.selection),
    },
  );
  const remove = iconButton("close", "Delete the key", () => removeKey(store), "Delete");
  return el(
    "div.gtl-bar.gtl-transport",
    el(
      "div.gtl-group",
      iconButton("previous", "Previous key", () => seekKey(store, -1), "Shift+←"),
      playButton(store),
      iconButton("next", "Next key", () => seekKey(store, 1), "Shift+→"),
    ),
    counter.element,
    el("div.gtl-group", add, live(store, remove, { enabled: () => canRemoveKey(store) })),
    clock,
    el("span.gtl-spacer"),
    lens,
  );
}
