// The buttons along the top.
import { addMove, addSubject, titleOf } from "./blocking.mjs";
import { addMasks, pickSubject, usePreset } from "./choosing.mjs";
import { button, el, iconButton, live } from "./dom.mjs";
import { chooseFile, download } from "./shot_file.mjs";

export const TOOLS = {
  translate: { label: "Move handle", shortcut: "W" },
  rotate: { label: "Rotate handle", shortcut: "E" },
  scale: { label: "Size handle", shortcut: "R" },
};
const DEPARTMENTS = ["camera", "focus", "subject", "source"];
const FROM_THE_PHOTO = {
  "by a click": ["Click a person or a thing, and then drag it", pickSubject],
  "by the mask": ["The mask that is connected to this node", addMasks],
};

export const canUse = (store, tool) => tool !== "scale" || store.selection.kind === "subject";

/** `groups` maps a heading to its [value, hint] entries. */
function menu(store, label, groups, choose) {
  const entry = ([value, title]) => button(titleOf(value), () => choose(value), title);
  const sections = Object.entries(groups).map(([name, entries]) =>
    el("section", { "data-group": name }, el("h4", name), ...entries.map(entry)),
  );
  const list = el("div.gtl-menu", { hidden: "", onclick: () => (list.hidden = true) }, ...sections);
  const opener = button(label, () => (list.hidden = !list.hidden));
  const holder = el("div.gtl-menu-holder", live(store, opener, { enabled: () => Boolean(store.plan) }), list);
  const dismiss = ({ target, key }) => (key === "Escape" || (!key && !holder.contains(target))) && (list.hidden = true);
  for (const type of ["pointerdown", "keydown"]) {
    document.addEventListener(type, dismiss, { capture: true, signal: store.disposed });
  }
  return holder;
}

function addMenus(store) {
  const { moves, subjects, presets } = store.catalogue;
  const boxes = Object.entries(subjects).map(([name, size]) => [name, `${size.join(" × ")} m`]);
  const movesOf = (department) =>
    Object.entries(moves).flatMap(([kind, move]) => (move.department === department ? [[kind, move.about]] : []));
  const departments = Object.fromEntries(DEPARTMENTS.map((name) => [name, movesOf(name)]));
  const moveMenu = menu(store, "+ Move", departments, (kind) => addMove(store, kind));
  const groups = {};
  for (const [name, { group, about }] of Object.entries(presets)) (groups[group] ??= []).push([name, about]);
  const presetMenu = menu(store, "Preset", groups, (name) => usePreset(store, name));
  const found = Object.entries(FROM_THE_PHOTO).map(([name, [hint]]) => [name, hint]);
  const add = (name) => (FROM_THE_PHOTO[name]?.[1] ?? addSubject)(store, name);
  const subjectMenu = menu(store, "+ Subject", { "in the photo": found, new: boxes }, add);
  store.watch(
    () => [store.isVideo, store.outline?.filmer, !store.outline?.scene],
    () => {
      const group = (holder, name) => holder.querySelector(`[data-group="${name}"]`);
      group(moveMenu, "source").hidden = !store.isVideo;
      group(presetMenu, "for a clip").hidden = !store.isVideo;
      group(presetMenu, "with a model").hidden = !store.outline?.filmer;
      group(subjectMenu, "in the photo").hidden = store.isVideo || !store.outline?.scene;
    },
  );
  return [presetMenu, moveMenu, subjectMenu];
}

function sceneButton(store) {
  const element = button("", () => store.host.loadScene(), "Run the graph as far as this node, and show its scene");
  store.watch(
    () => [store.scene.connected, !store.outline?.scene],
    () => {
      element.hidden = !store.scene.connected;
      element.textContent = store.outline?.scene ? "Reload scene" : "Load scene";
      element.classList.toggle("gtl-primary", !store.outline?.scene);
    },
  );
  return element;
}

export function toolbar(store) {
  const tools = Object.entries(TOOLS).map(([tool, { label, shortcut }]) =>
    live(
      store,
      iconButton(tool, label, () => store.set({ tool }), shortcut),
      {
        pressed: () => store.tool === tool,
        enabled: () => canUse(store, tool),
      },
    ),
  );
  const travel = (name, shortcut) =>
    live(
      store,
      iconButton(name, titleOf(name), () => store[name](), shortcut),
      {
        enabled: () => store[`${name}s`].length > 0,
      },
    );
  const flip = (name, label, flag) =>
    live(
      store,
      iconButton(name, label, () => store.set({ [flag]: !store[flag] })),
      { pressed: () => store[flag] },
    );
  return el(
    "div.gtl-bar",
    el("div.gtl-group", ...tools),
    ...addMenus(store),
    el("div.gtl-group", travel("undo", "Ctrl+Z"), travel("redo", "Ctrl+Shift+Z")),
    el("span.gtl-spacer"),
    sceneButton(store),
    el(
      "div.gtl-group",
      iconButton("open", "Import a shot file", () => chooseFile(store)),
      iconButton("download", "Download the shot file", () => download(store)),
      flip("source", "Edit the JSON", "showsSource"),
    ),
    el("div.gtl-group", flip("expand", "Full window", "fullWindow")),
  );
}
