// Puts the Director's two pictures in its node, and keeps them in step with its widgets and with its last run.
import { api } from "../../scripts/api.js";
import { app } from "../../scripts/app.js";
import { Face } from "./director/face.js";
import { after, InputHashes, locate, replaceStaleElement } from "./graph/nodes.js";
import { isLoading, memoryOf, onRefresh } from "./graph/tabs.js";

const NODE = "GTLDirector";
const MIN_HEIGHT = 280;
const START_SIZE = [560, 580];
const LOADERS = ["LoadImage", "LoadVideo"];
// ComfyUI offers to download the models that a node's properties list.
const FOLDER = "geometry_estimation";
const MOGE = "moge_2_vitl_normal_fp16.safetensors";
const MOGE_URL = `https://huggingface.co/Comfy-Org/MoGe/resolve/main/${FOLDER}/${MOGE}`;

function parsed(text) {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return {}; // the node says what is wrong with it when it runs
  }
}

function addressOf(file) {
  const [, subfolder = "", filename, type = "input"] = /^(?:(.*)[/\\])?(.*?)(?: \[(\w+)\])?$/s.exec(file);
  return api.apiURL(`/view?${new URLSearchParams({ filename, subfolder, type })}`);
}

class DirectorWidget {
  #text;
  #loader;
  #file; // that the source's loader named when it was last looked at
  #isWanted = false; // a person has begun to direct, so the node may run by itself for its preview
  #queued = null; // the inputs that it last did so for

  constructor(node, name, text) {
    this.node = node;
    this.#text = text;
    this.face = new Face({
      fetch: (route, question) =>
        api.fetchApi(`/gtl/director/${route}`, { method: "POST", body: JSON.stringify(question) }),
      mark: (marks, isFinal) => this.#mark(marks, isFinal),
      run: () => app.queuePrompt(0, 1, [locate(node).id]),
      forget: () => this.#forget(),
      edit: (plan) => this.#edit(plan),
    });
    this.widget = node.addDOMWidget(name, "gtl_director", this.face.element, {
      socketless: true,
      hideOnZoom: false,
      hideInPanel: true,
      getMinHeight: () => MIN_HEIGHT,
      getValue: () => this.#text,
      setValue: (value) => (this.#text = String(value)),
    });
    after(node, "onAdded", () => this.#listen());
    after(node, "onConnectionsChange", () => requestAnimationFrame(() => this.#sync()));
  }

  #listen() {
    const sync = () => this.#sync();
    const stopRefreshing = onRefresh(sync);
    api.addEventListener("graphChanged", sync);
    for (const widget of this.node.widgets.filter((each) => each !== this.widget)) {
      after(widget, "callback", () => queueMicrotask(() => this.#sync({ isWanted: !isLoading() })));
    }
    requestAnimationFrame(sync);
    after(this.node, "onRemoved", () => {
      stopRefreshing();
      api.removeEventListener("graphChanged", sync);
      this.face.stop();
    });
  }

  #value(name) {
    return this.node.widgets.find((widget) => widget.name === name).value;
  }

  #mark(marks, isFinal = true) {
    this.widget.value = this.#text = JSON.stringify(marks);
    this.#sync({ isWanted: true });
    if (!isFinal) return;
    app.canvas.emitBeforeChange(); // one step of undo
    app.canvas.emitAfterChange();
  }

  #forget() {
    const memory = memoryOf(locate(this.node)?.id);
    delete memory.director;
    delete memory.result;
    this.#sync();
  }

  #sync({ isWanted = false } = {}) {
    const entry = !isLoading() && locate(this.node);
    if (!entry) return;
    replaceStaleElement(this.node, this.face.element);
    this.#isWanted ||= isWanted;
    const loader = this.node.getInputNode(0);
    const file = LOADERS.includes(loader?.type) ? String(loader.widgets[0].value) : undefined;
    if (file !== undefined && loader !== this.#loader) {
      this.#loader = loader; // an upload ends with no event of the graph's
      after(loader.widgets[0], "callback", () => queueMicrotask(() => this.#sync()));
    }
    if (file && this.#file && file !== this.#file) this.widget.value = this.#text = "{}"; // they marked another photo
    this.#file = file ?? this.#file;

    const memory = memoryOf(entry.id);
    const upstream = new InputHashes().upstream(entry);
    const inputs = `${upstream} ${this.#value("depth_model")}`;
    const { result } = memory;
    if (result?.upstream === upstream && result.output.gtl_director && result !== memory.director?.result) {
      memory.director = { result, inputs };
    }
    const kept = memory.director?.inputs === inputs ? memory.director.result.output.gtl_director[0] : null;
    // Anything but a loader might take minutes, so then the person starts the run.
    if (!kept && file && this.#isWanted && this.#queued !== inputs) {
      this.#queued = inputs;
      this.face.host.run();
    }
    const [preset, amount, seconds, easing, filmer] = ["move", "amount", "seconds", "easing", "filmed_by"].map((name) =>
      this.#value(name),
    );
    this.face.show({
      photo: loader?.type === "LoadImage" ? addressOf(file) : null,
      marks: parsed(this.#text),
      kept: kept && { ...kept, filmed_by: filmer === "auto" ? kept.filmed_by : filmer },
      settings: { preset, amount, seconds, easing },
    });
  }

  // The editor takes the Director's place for everything that had its shot.
  #edit(plan) {
    const { node } = this;
    const editor = window.LiteGraph.createNode("GTLShotEditor");
    app.canvas.emitBeforeChange();
    editor.pos = [node.pos[0], Math.max(...node.graph.nodes.map(({ pos, size }) => pos[1] + size[1])) + 80];
    node.graph.add(editor);
    editor.widgets[0].value = plan;
    for (const link of (node.outputs[1].links ?? []).map((id) => node.graph.getLink(id))) {
      editor.connect(0, node.graph.getNodeById(link.target_id), link.target_slot);
    }
    node.connect(0, editor, editor.findInputSlot("scene"));
    app.canvas.emitAfterChange();
    app.canvas.centerOnNode(editor);
    app.queuePrompt(0, 1, [locate(editor).id]);
  }
}

app.registerExtension({
  name: "gtl.director",
  getCustomWidgets: () => ({
    GTL_DIRECTOR: (node, name, [, options]) => ({ widget: new DirectorWidget(node, name, options.default).widget }),
  }),
  nodeCreated(node) {
    if (node.comfyClass !== NODE) return;
    node.setSize(START_SIZE);
    node.properties.models ??= [{ name: MOGE, url: MOGE_URL, directory: FOLDER }];
  },
});
