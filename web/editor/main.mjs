// One editor: a store, and the parts that show and change it.
import { addNewMasks } from "./choosing.mjs";
import { el } from "./dom.mjs";
import { inspector } from "./inspector.mjs";
import { captureKeys } from "./keyboard.mjs";
import { LensView } from "./lens_view.mjs";
import { Server } from "./server.mjs";
import { acceptDrops, sourcePanel, statusLine } from "./shot_file.mjs";
import { Store } from "./store.mjs";
import { Timeline } from "./timeline.mjs";
import { toolbar } from "./toolbar.mjs";
import { transport } from "./transport.mjs";
import { Viewport } from "./viewport.mjs";
import { warningList } from "./warnings.mjs";

function addStyles(name) {
  const href = new URL(`${name}.css`, import.meta.url);
  return new Promise((onload) =>
    document.head.append(el("link", { rel: "stylesheet", href, onload, onerror: onload })),
  );
}

const styled = Promise.all(["editor", "panels", "timeline"].map(addStyles));

/**
 * `host` is the editor's only way out: `fetch(route, options)` reaches the pack's routes, `write(text)` stores the
 * shot, `settle()` marks the end of an edit, `loadScene()` runs the graph as far as this node, and `memory` is an
 * object that the node's next editor will get too.
 */
export async function createEditor(host) {
  const server = new Server(host.fetch);
  const [catalogue] = await Promise.all([server.answer("/catalogue"), styled]);
  return new Editor(new Store(server, catalogue, host));
}

class Editor {
  #store;
  #slot = null;

  constructor(store) {
    this.#store = store;
    const viewport = new Viewport(store);
    viewport.element.append(warningList(store));
    const side = el("div.gtl-side", new LensView(store).element, inspector(store));
    // An empty title keeps the widget's tooltip from covering the work.
    this.root = el(
      "div.gtl-editor",
      { title: "", "data-capture-wheel": "true" },
      toolbar(store),
      el("div.gtl-main", viewport.element, side, sourcePanel(store)),
      statusLine(store),
      transport(store),
      new Timeline(store).element,
    );
    this.focus = captureKeys(this.root, store, viewport);
    acceptDrops(this.root, store);
    addNewMasks(store);
    store.watch(
      () => [store.busy],
      () => this.root.setAttribute("aria-busy", store.busy),
    );
    store.watch(
      () => [store.fullWindow],
      () => this.#place(),
    );
  }

  mount(slot) {
    this.#slot = slot;
    slot.replaceChildren(this.root);
    return this;
  }

  // The graph scales and clips its nodes, so the full window needs another parent.
  #place() {
    const { fullWindow } = this.#store;
    const parent = fullWindow ? document.body : this.#slot;
    if (!parent || this.root.parentElement === parent) return;
    this.root.classList.toggle("gtl-full", fullWindow);
    parent.append(this.root);
    this.focus();
  }

  open(text) {
    this.#store.open(text);
  }

  useScene(scene) {
    this.#store.useScene(scene);
  }

  dispose() {
    this.#store.dispose();
    this.root.remove();
  }
}
