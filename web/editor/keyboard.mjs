// Shortcuts, and keeping them from the graph, where Delete would remove the node and Ctrl+Z rebuild it.
import { removeNearest } from "./blocking.mjs";
import { el } from "./dom.mjs";
import { seekKey, setKey } from "./keys.mjs";
import { canUse, TOOLS } from "./toolbar.mjs";

const FOR_COMFYUI = ["ctrl+enter", "ctrl+shift+enter", "ctrl+s"]; // queue and save
const TYPING = "textarea:not(.gtl-keys), select, input:not([type=checkbox])";

function shortcuts(store, viewport) {
  const tools = Object.entries(TOOLS).map(([tool, { shortcut }]) => [
    shortcut.toLowerCase(),
    () => canUse(store, tool) && store.set({ tool }),
  ]);
  return {
    ...Object.fromEntries(tools),
    " ": () => store.set({ playing: !store.playing }),
    arrowleft: () => store.seek(store.frame - 1),
    arrowright: () => store.seek(store.frame + 1),
    "shift+arrowleft": () => seekKey(store, -1),
    "shift+arrowright": () => seekKey(store, 1),
    home: () => store.seek(0),
    end: () => store.seek(store.lastFrame),
    k: () => setKey(store),
    f: () => viewport.frameAll(),
    delete: () => removeNearest(store),
    backspace: () => removeNearest(store),
    "ctrl+z": () => store.undo(),
    "ctrl+shift+z": () => store.redo(),
    "ctrl+y": () => store.redo(),
    escape: () => store.set(store.picking ? { picking: null } : { fullWindow: false }),
  };
}

function chordOf({ ctrlKey, metaKey, altKey, shiftKey, key = "" }) {
  return [(ctrlKey || metaKey) && "ctrl", altKey && "alt", shiftKey && "shift", key.toLowerCase()]
    .filter(Boolean)
    .join("+");
}

/**
 * ComfyUI's undo hears every key before we do, and stands back only while a text field has the focus.
 * So an unseen one holds it. Returns a function that gives the editor the keyboard.
 */
export function captureKeys(root, store, viewport) {
  const sink = el("textarea.gtl-keys", { "aria-label": "Shot editor shortcuts", inputmode: "none", readonly: "" });
  const focus = () => sink.focus({ preventScroll: true });
  const actions = shortcuts(store, viewport);
  root.prepend(sink);

  root.addEventListener("keydown", (event) => {
    const [chord, { target }] = [chordOf(event), event];
    if (FOR_COMFYUI.includes(chord)) return target.matches("input") && focus(); // which commits what was typed
    event.stopPropagation();
    // With auto-queue on, or a button focused, ComfyUI's undo still reads this event on the next screen frame.
    if (/^ctrl\+(shift\+)?[yz]$/.test(chord)) Object.defineProperty(event, "key", { value: "Unidentified" });
    if (target.matches(TYPING)) {
      if (chord === "escape" || (chord === "enter" && target.matches("input"))) focus();
    } else if (Object.hasOwn(actions, chord) && (target === sink || chord !== " ")) {
      event.preventDefault();
      if (!store.dragging) actions[chord]();
    }
  });
  // Leaving a field commits it, which must come before whatever the press selects.
  root.addEventListener("pointerdown", ({ target }) => target !== document.activeElement && focus(), true);
  // Copy and paste go to where the text cursor is, and a press on a Vue node would leave that in the editor.
  const release = ({ target }) => {
    if (root.contains(target) || !root.contains(document.activeElement)) return;
    document.activeElement.blur();
    getSelection().removeAllRanges();
  };
  document.addEventListener("pointerdown", release, { capture: true, signal: store.disposed });
  root.addEventListener("mousedown", (event) => event.target.closest(TYPING) || event.preventDefault());
  root.addEventListener("click", ({ target }) => target.matches("[type=checkbox]") && focus());
  root.addEventListener("change", ({ target }) => target.matches("select") && focus());
  for (const type of ["copy", "cut", "paste", "dblclick", "contextmenu", "wheel"]) {
    root.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
  }
  return focus;
}
