// The form for the shot's size, length and rate.
import { button } from "./dom.mjs";
import { choice, note, number, planField, row } from "./fields.mjs";

const CUSTOM = "custom";

export const matchLabel = (store) => (store.isVideo ? "Match the video" : "Match the photo");

export function matchScene(store) {
  store.edit((plan) => Object.assign(plan, store.outline.format.matching));
}

function nativeFormat(store) {
  const { formats } = store.catalogue;
  const labels = Object.keys(formats);
  const isCurrent = (label) => Object.entries(formats[label]).every(([name, value]) => store.plan[name] === value);
  let [chosen] = labels; // two families can share a format
  const get = () => [chosen, ...labels].find(isCurrent) ?? CUSTOM;
  const set = (label) => {
    chosen = label;
    store.edit((plan) => Object.assign(plan, formats[label]));
  };
  const options = () => [...new Set([...labels, get()])].map((label) => [label, label]);
  return choice("format", { get, set, options });
}

export function formatRows(store) {
  const { limits } = store.catalogue;
  const whole = (name, options) =>
    number(store, name, { ...planField(store, name), whole: true, least: 1, ...options });
  const side = { unit: "px", step: 1, most: limits.side };
  const rate = number(store, "fps", { ...planField(store, "fps"), unit: "fps", step: 0.1, least: 0.1, most: 1000 });
  const element = button("", () => matchScene(store), "Take its shape, and a video's length and rate");
  const match = { element, sync: () => (element.textContent = matchLabel(store)) };
  return [
    row("Model", [nativeFormat(store)], { title: "A size, length and rate that the model was trained on." }),
    row("Size", [whole("width", side), whole("height", side)]),
    row("", [match], { shown: () => Boolean(store.outline?.format.matching) }),
    row("Length", [whole("frames", { unit: "frames", step: 0.25, most: limits.frames }), rate]),
    note(() => store.outline?.format.summary),
    note(() => "Keys and moves stretch with the shot's length."),
  ];
}
