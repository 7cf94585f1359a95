// Puts the 3D editor in its node. The editor itself knows nothing of ComfyUI, and loads when a node first shows.
import { api } from "../../scripts/api.js";
import { app } from "../../scripts/app.js";
import { after, InputHashes, locate, replaceStaleElement } from "./graph/nodes.js";
import { isLoading, memoryOf, onRefresh, refresh } from "./graph/tabs.js";
import { wiredAfter } from "./graph/wired.js";

const ROUTES = "/gtl/editor";
// As properties, these outlive a reload of the page, the graph's undo and a copy of the node.
const SCENE = "gtl_scene"; // the server's name for the scene
const SCENE_INPUTS = "gtl_scene_inputs"; // a hash of the nodes that made it
const MASKS = "gtl_masks"; // the silhouettes of the mask that is connected
const MARGIN = 70; // px of the window, where ComfyUI's own bars lie
const [MIN_WIDTH, MIN_HEIGHT] = [760, 520];
const START_SIZE = [980, 760];

/** A node is added with its corner at the pointer, and this one is large. The view moves as little as shows it all. */
function reveal(node) {
  const { ds, graph, canvas } = app.canvas;
  if (node.graph !== graph) return;
  if (node.flags.ghost) return requestAnimationFrame(() => reveal(node)); // it still follows the pointer
  const room = [canvas.clientWidth, canvas.clientHeight].map((side) => side - 2 * MARGIN);
  const corner = room.map((_, axis) => (node.pos[axis] + ds.offset[axis]) * ds.scale - MARGIN);
  ds.scale = Math.min(ds.scale, room[0] / node.size[0], (room[1] - MARGIN) / node.size[1]);
  ds.offset = corner.map((wanted, axis) => {
    const place = Math.max(axis * MARGIN, Math.min(wanted, room[axis] - node.size[axis] * ds.scale));
    return (place + MARGIN) / ds.scale - node.pos[axis];
  });
  app.canvas.setDirty(true, true);
}

/** The widget's value lives here, so that a workflow keeps its shot whether or not the editor ever loads. */
class ShotWidget {
  #editor = null;
  #loading = null;
  #result = null; // of the node's last run
  #stopListening = null;
  #observer = new ResizeObserver(() => this.#sync());

  constructor(node, name, text) {
    Object.assign(this, { node, text, element: document.createElement("div") });
    this.element.style.cssText = `position: relative; min-width: ${MIN_WIDTH - 40}px; min-height: ${MIN_HEIGHT - 20}px`;
    this.widget = node.addDOMWidget(name, "gtl_shot_editor", this.element, {
      socketless: true,
      hideOnZoom: false,
      hideInPanel: true, // the side panel would take the element out of the node
      getMinHeight: () => MIN_HEIGHT,
      getValue: () => this.text,
      setValue: (value) => this.#receive(value),
    });
    const { computeLayoutSize } = this.widget;
    this.widget.computeLayoutSize = function (...values) {
      return { ...computeLayoutSize.apply(this, values), minWidth: MIN_WIDTH - 120 };
    };
    this.element.className = "gtl-slot";
    after(node, "onAdded", () => this.#listen());
    after(node, "onRemoved", () => this.#unload());
    after(node, "onConnectionsChange", () => requestAnimationFrame(() => this.#sync()));
  }

  #listen() {
    const sync = () => this.#sync();
    const reconnect = () => this.#sync({ fresh: true }); // a restarted server has lost the scene
    const stopRefreshing = onRefresh(sync);
    api.addEventListener("graphChanged", sync);
    api.addEventListener("reconnected", reconnect);
    this.#observer.observe(this.element);
    requestAnimationFrame(sync);
    if (!isLoading()) requestAnimationFrame(() => reveal(this.node));
    this.#stopListening = () => {
      stopRefreshing();
      api.removeEventListener("graphChanged", sync);
      api.removeEventListener("reconnected", reconnect);
      this.#observer.disconnect();
    };
  }

  #receive(value) {
    const text = typeof value === "string" ? value : (JSON.stringify(value) ?? "");
    if (text === this.text) return;
    this.text = text;
    this.#editor?.open(text);
  }

  #sync({ fresh = false } = {}) {
    const entry = !isLoading() && locate(this.node);
    if (!entry) return;
    replaceStaleElement(this.node, this.element);
    const memory = memoryOf(entry.id);
    if (this.element.clientWidth) this.#load((memory.editor ??= {}));

    const { properties } = this.node;
    const inputs = new InputHashes().upstream(entry);
    const { result } = memory;
    const hasRun = result !== this.#result && result?.upstream === inputs && result.output[SCENE]?.length > 0;
    const masks = hasRun ? result.output[MASKS] : [];
    const hasNewMasks = masks.length > 0 && String(masks) !== String(properties[MASKS]);
    if (hasRun && this.#editor) {
      this.#result = result;
      Object.assign(properties, { [SCENE]: result.output[SCENE][0], [SCENE_INPUTS]: inputs, [MASKS]: masks });
    }
    const connected = this.node.isInputConnected(this.node.findInputSlot("scene"));
    const isCurrent = connected && properties[SCENE_INPUTS] === inputs;
    const name = isCurrent ? String(properties[SCENE]).slice(0, 64) : "";
    const scene = {
      connected,
      name,
      masks: isCurrent ? [properties[MASKS] ?? []].flat() : [],
      wired: wiredAfter(entry),
    };
    this.#editor?.useScene({ ...scene, fresh: fresh || hasRun, hasNewMasks });
  }

  // They were about the shot before this edit, and the editor shows the present warnings itself.
  #forgetNotes() {
    const entry = locate(this.node);
    if (entry) delete memoryOf(entry.id).result;
    refresh();
  }

  #host(memory) {
    return {
      memory,
      fetch: (route, options) => api.fetchApi(ROUTES + route, options),
      loadScene: () => app.queuePrompt(0, 1, [locate(this.node).id]),
      write: (text) => {
        this.text = text;
        this.widget.value = text;
      },
      settle: () => {
        this.#forgetNotes();
        app.canvas.emitBeforeChange();
        app.canvas.emitAfterChange();
      },
    };
  }

  async #load(memory) {
    if (this.#loading) return;
    const loading = (this.#loading = import(api.apiURL(`${ROUTES}/web/editor/main.mjs`)));
    try {
      const editor = await (await loading).createEditor(this.#host(memory));
      if (loading !== this.#loading) return editor.dispose(); // the node was removed meanwhile
      this.#editor = editor.mount(this.element);
      this.#sync();
      editor.open(this.text);
    } catch (error) {
      this.element.textContent = `The editor did not load (${error.message}). Its shot is unchanged. Reload the page.`;
    }
  }

  #unload() {
    this.#stopListening?.();
    this.#editor?.dispose();
    this.#editor = this.#loading = null;
  }
}

app.registerExtension({
  name: "gtl.editor",
  getCustomWidgets: () => ({
    GTL_SHOT_EDITOR: (node, name, [, options]) => ({ widget: new ShotWidget(node, name, options.default).widget }),
  }),
  nodeCreated(node) {
    if (node.comfyClass === "GTLShotEditor") node.setSize(START_SIZE);
  },
});
