// Puts the 3D editor in its node. This file alone knows ComfyUI; the editor loads when a node first shows.
import { api } from "../../scripts/api.js";
import { app } from "../../scripts/app.js";

const ROUTES = "/gtl/editor";
const SCENE = "gtl_scene";
const [MIN_WIDTH, MIN_HEIGHT] = [760, 520];
const START_SIZE = [980, 760];

function after(node, hook, listener) {
  const earlier = node[hook];
  node[hook] = function (...values) {
    const result = earlier?.apply(this, values);
    listener(...values);
    return result;
  };
}

// Inside subgraphs, a node runs under the ids of the nodes that hold it.
function executionIds(wanted, graph = wanted.graph.rootGraph, prefix = "") {
  return graph.nodes.flatMap((node) => {
    if (node === wanted) return [`${prefix}${node.id}`];
    return node.subgraph ? executionIds(wanted, node.subgraph, `${prefix}${node.id}:`) : [];
  });
}

/** The widget's value lives here, so that a workflow keeps its shot whether or not the editor ever loads. */
class ShotWidget {
  #editor = null;
  #loading = null;
  #observer = new ResizeObserver(() => this.element.clientWidth && this.#load());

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
    const layout = this.widget.computeLayoutSize.bind(this.widget);
    this.widget.computeLayoutSize = (...values) => ({ ...layout(...values), minWidth: MIN_WIDTH - 120 });
    this.element.className = "gtl-slot";
    after(node, "onAdded", () => {
      this.#observer.observe(this.element);
      requestAnimationFrame(() => this.#takeOverSlot());
    });
    after(node, "onRemoved", () => this.#unload());
    after(node, "onExecuted", (message) => this.#keepScene(message?.[SCENE]?.[0]));
    for (const hook of ["onConfigure", "onConnectionsChange"]) after(node, hook, () => this.#showScene());
  }

  // Undo and a change of tab remake the nodes. Front end 1.45's Vue nodes then keep the old element of the same id.
  #takeOverSlot() {
    if (this.element.isConnected || this.node.graph !== app.canvas.graph) return;
    document.querySelector(`[data-node-id="${CSS.escape(this.node.id)}"] .gtl-slot`)?.replaceWith(this.element);
  }

  #receive(value) {
    const text = typeof value === "string" ? value : (JSON.stringify(value) ?? "");
    if (text === this.text) return;
    this.text = text;
    this.#editor?.open(text);
  }

  // As a property, the scene's name outlives a reload, the graph's undo and a copy of the node.
  #keepScene(name) {
    if (name) this.node.properties[SCENE] = name;
    this.#showScene({ fresh: true });
  }

  #showScene({ fresh = false } = {}) {
    const connected = Boolean(this.node.inputs.find(({ name }) => name === "scene")?.link);
    const name = connected ? String(this.node.properties[SCENE] ?? "").slice(0, 64) : "";
    this.#editor?.useScene({ connected, name, fresh });
  }

  // A cached run can end before the front end knows whose it is, and newer ones then never call onExecuted.
  #loadScene() {
    const [id] = executionIds(this.node);
    const hear = ({ detail }) => {
      if (detail.node !== id || !detail.output?.[SCENE]) return;
      api.removeEventListener("executed", hear);
      this.#keepScene(detail.output[SCENE][0]);
    };
    api.addEventListener("executed", hear);
    app.queuePrompt(0, 1, [id]);
  }

  #host() {
    return {
      fetch: (route, options) => api.fetchApi(ROUTES + route, options),
      loadScene: () => this.#loadScene(),
      write: (text) => {
        this.text = text;
        this.widget.value = text;
      },
      settle: () => {
        app.canvas.emitBeforeChange();
        app.canvas.emitAfterChange();
      },
    };
  }

  async #load() {
    if (this.#loading) return;
    const loading = (this.#loading = import(api.apiURL(`${ROUTES}/web/editor/main.mjs`)));
    try {
      const editor = await (await loading).createEditor(this.#host());
      if (loading !== this.#loading) return editor.dispose(); // the node was removed meanwhile
      this.#editor = editor.mount(this.element);
      this.#showScene();
      editor.open(this.text);
    } catch (error) {
      this.element.textContent = `The editor did not load (${error.message}). Its shot is unchanged. Reload the page.`;
    }
  }

  #unload() {
    this.#observer.disconnect();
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
