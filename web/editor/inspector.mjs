// The forms for whatever is selected.
import { resizeSubject } from "./anchors.mjs";
import { addMove, focusIndex, removeFocus, removeSelected, renameSubject, reorderMove, titleOf } from "./blocking.mjs";
import { cutOut } from "./choosing.mjs";
import { button, el, iconButton, live } from "./dom.mjs";
import { choice, note, number, planField, preset, row, spanRow, text, toggle, triple } from "./fields.mjs";
import { formatRows } from "./format.mjs";
import { keyAt, keyHere, levelFloor, setKey } from "./keys.mjs";
import { moveRows, pickButton } from "./move_form.mjs";
import { rounded } from "./numbers.mjs";

const unsigned = (...names) => names.map((name) => [name, 1]);

function keyRows(store, ...beside) {
  const part = (name) => ({ get: () => keyHere(store)[name], set: (value) => setKey(store, { [name]: value }) });
  const angles = { ...part("rotation"), names: unsigned("pan", "tilt", "roll"), step: 0.25 };
  return [
    row("Position, m", triple(store, "position", part("position"))),
    row("Rotation, °", triple(store, "rotation", angles)),
    row("", [toggle("Come to rest here", part("ease")), ...beside]),
    note(() => `Frame ${store.frame}${keyAt(store) ? " has a key." : " has no key; a change adds one."}`),
  ];
}

// A camera of its own starts with the lens that the video's had, so that the picture does not jump.
function sourceRow(store) {
  const set = (value) =>
    store.edit((plan) => {
      plan.follows_source = value === "source";
      if (!plan.follows_source) plan.focal_length = rounded(store.outline.focal_length[0], 2);
    });
  const menu = choice("camera base", {
    get: () => (store.plan.follows_source ? "source" : "own"),
    set,
    options: () => [
      ["source", "the camera that filmed the video"],
      ["own", "a still camera of its own"],
    ],
  });
  return row("Starts from", [menu], { title: "Keys and moves add to this.", shown: () => store.isVideo });
}

function cameraRows(store) {
  const layered = () => store.plan.moves.some(({ kind }) => store.catalogue.moves[kind].department === "camera");
  const level = button(
    "Level the floor",
    () => levelFloor(store),
    "Tilt and roll until the photo's floor lies on the grid",
  );
  const carriesPhoto = () => store.outline?.scene && !store.isVideo && store.frame === 0;
  return [
    sourceRow(store),
    ...keyRows(store, { element: level, sync: () => (level.hidden = !store.outline?.scene?.level) }),
    note(() => layered() && "Moves add to the keys. The handle is on the keys' own path, which is dashed."),
    note(
      () => carriesPhoto() && "The photo is what frame 0 sees. It moves with this key, and so do targets and subjects.",
    ),
  ];
}

function subjectRows(store) {
  const { index } = store.selection;
  const read = () => store.plan.subjects[index];
  const write = (changes) => store.edit((plan) => Object.assign(plan.subjects[index], changes));
  const size = {
    get: () => read().size,
    set: (sides) => store.edit((plan) => resizeSubject(plan.subjects[index], sides)),
  };
  const stand = ([x, y, z]) => setKey(store, { position: [x, y - read().size[1] / 2, z] });
  const replace = (point) => cutOut(store, { point, index });
  const extend = (point) => cutOut(store, { point, index, silhouette: read().silhouette ?? "" });
  const pixels = [
    pickButton(store, "it in the photo", replace, "Pick"),
    pickButton(store, "a part", extend, "Add a part"),
  ];
  return [
    row("Name", [
      text("name", { get: () => read().name, set: (name) => renameSubject(store, index, name) }),
      preset("preset", store.catalogue.subjects, size),
    ]),
    row("In the photo", pixels, { shown: () => Boolean(store.outline?.scene) && !store.isVideo }),
    note(
      () =>
        read().silhouette === "" && "It is not in the photo. Only its box guides a model, so name it in the prompt.",
    ),
    row("Size, m", triple(store, "size", { ...size, names: unsigned("width", "height", "length"), least: 0.01 })),
    spanRow(store, "On stage", ["enters", "exits"], read, write),
    ...keyRows(store, pickButton(store, "where it stands", stand)),
  ];
}

function lensRows(store) {
  const lent = () => (store.isVideo ? store.plan.follows_source : Boolean(store.outline?.scene?.has_lens));
  const focal = planField(store, "focal_length");
  const get = () => (lent() ? Number(store.outline.focal_length[0].toFixed(1)) : focal.get());
  const millimetres = { unit: "mm", step: 0.25, least: 1, most: 5000 };
  const sensor = planField(store, "sensor_width");
  const crop = {
    get: () => store.plan.crop ?? 1,
    set: (times) => planField(store, "crop").set(times > 1 ? times : null),
  };
  const index = focusIndex(store);
  const blur = { get: () => index >= 0, set: (on) => (on ? addMove(store, "focus") : removeFocus(store)) };
  const action = (label, kind) => ({ element: button(label, () => addMove(store, kind)) });
  return [
    row("Focal length", [number(store, "focal length", { ...focal, ...millimetres, get, locked: lent })]),
    note(() => lent() && "The shot starts with the scene's lens. Add a zoom to leave it."),
    row("Crop", [number(store, "crop", { ...crop, unit: "×", step: 0.002, least: 1, most: 100 })], {
      title: "How much the first frame enlarges the photo, which keeps its borders out of the move.",
    }),
    row("Sensor", [
      preset("sensor", store.catalogue.sensors, sensor),
      number(store, "sensor width", { ...sensor, ...millimetres, step: 0.05, most: 500 }),
    ]),
    row("Focus", [toggle("Depth of field", blur)]),
    ...(index < 0 ? [] : moveRows(store, index)),
    row("", [action("Add focus pull", "rack_focus"), action("Add zoom", "zoom")]),
  ];
}

function selectedMoveRows(store) {
  const { index } = store.selection;
  const shift = (name, label, step) => ({ element: iconButton(name, label, () => reorderMove(store, index, step)) });
  return [
    note(() => store.catalogue.moves[store.plan.moves[index].kind].about),
    ...moveRows(store, index),
    row("Order", [shift("up", "Apply earlier", -1), shift("down", "Apply later", 1)], {
      title: "Each move builds on those above it.",
    }),
  ];
}

const FORMS = { camera: cameraRows, lens: lensRows, format: formatRows, subject: subjectRows, move: selectedMoveRows };

function tabs(store) {
  const tab = (kind) =>
    live(
      store,
      button(titleOf(kind), () => store.select({ kind })),
      { pressed: () => store.selection.kind === kind },
    );
  const name = el("span");
  const extra = el(
    "div.gtl-selected",
    name,
    iconButton("remove", "Remove", () => removeSelected(store)),
  );
  store.watch(
    () => [store.selection, store.plan],
    () => {
      const { kind, index } = store.selection;
      const record = store.plan?.[`${kind}s`]?.[index];
      extra.hidden = !record;
      name.textContent = record ? (record.name ?? titleOf(record.kind)) : "";
    },
  );
  return el("div.gtl-tabs", tab("camera"), tab("lens"), tab("format"), extra);
}

export function inspector(store) {
  const form = el("div.gtl-form");
  let rows = [];
  const sync = () => rows.forEach((each) => each.sync());
  // A form is rebuilt only when its controls change, so that typing and scrubbing keep their place.
  store.watch(
    () => [store.selection, !store.plan, store.plan?.moves.map(({ kind }) => kind).join()],
    () => {
      rows = store.plan ? FORMS[store.selection.kind](store) : [];
      form.replaceChildren(...rows.map(({ element }) => element));
      sync();
    },
  );
  store.watch(() => [store.plan, store.outline, store.time, store.picking], sync);
  return el("div.gtl-inspector", tabs(store), form);
}
