// Under a node's widgets: its error, its warnings, what it assumed, and links to the files that it wrote.
import { api } from "../../scripts/api.js";
import { app } from "../../scripts/app.js";
import { makeRoomBelow } from "./graph/make_room.js";
import { after, packNodes, replaceStaleElement } from "./graph/nodes.js";
import { onOutput } from "./graph/runs.js";
import { memoryOf, onRefresh } from "./graph/tabs.js";

const NAME = "gtl_notes";
const MARGIN = 10; // px that the front end leaves around a widget's element
const TOAST_LIFE = 12_000; // ms
const STYLES = `
  .gtl-notes { font: 11px/15px sans-serif; color: var(--descrip-text, #aaa); }
  .gtl-notes > div { display: grid; gap: 4px; contain: inline-size; white-space: pre-wrap; overflow-wrap: anywhere; }
  .gtl-notes p { margin: 0; }
  .gtl-notes .gtl-warning { padding: 4px 6px; border-radius: 4px; background: #ffc247; color: #1b1406; }
  .gtl-notes .gtl-warning::before { content: "⚠ "; font-weight: bold; }
  .gtl-notes .gtl-error { padding: 4px 6px; border-radius: 4px; background: #b3261e; color: #fff; }
  .gtl-notes a { color: var(--input-text, #ddd); font-weight: bold; text-decoration: underline; }`;

const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

function downloadLink({ filename, subfolder = "", type = "output" }) {
  const href = api.apiURL(`/view?${new URLSearchParams({ filename, subfolder, type })}`);
  return create("a", { href, download: filename, textContent: `Download ${filename}` });
}

// A node that learns something only while a later node runs sends it under `gtl_late`.
const listOf = (output, key) => [output, ...(output.gtl_late ?? [])].flatMap((part) => part[key] ?? []);

function linesOf(output) {
  const [notes, warnings, files] = ["gtl_notes", "gtl_warnings", "gtl_files"].map((key) => listOf(output, key));
  const remarks = notes.filter((note) => !warnings.includes(note));
  return [
    ...listOf(output, "gtl_errors").map((text) => create("p", { className: "gtl-error", textContent: text })),
    ...warnings.map((text) => create("p", { className: "gtl-warning", textContent: text })),
    ...remarks.map((text) => create("p", { textContent: text })),
    ...files.map(downloadLink),
  ];
}

class NotesPanel {
  #node;
  #element = create("div", { className: "gtl-notes" });
  #lines = this.#element.appendChild(create("div"));
  #outputs = [];
  #measured = { width: 0, height: 0 };

  constructor(node) {
    this.#node = node;
    const height = () => this.#height();
    const options = { serialize: false, hideOnZoom: false, hideInPanel: true };
    const widget = node.addDOMWidget(NAME, NAME, this.#element, {
      ...options,
      getMinHeight: height,
      getMaxHeight: height,
    });
    widget.serialize = false;
    // The lines change size when they wrap anew, and when they first come on screen in either kind of node.
    const observer = new ResizeObserver(() => requestAnimationFrame(() => this.#fit()));
    observer.observe(this.#lines);
    after(node, "onRemoved", () => observer.disconnect());
  }

  show(outputs) {
    requestAnimationFrame(() => replaceStaleElement(this.#node, this.#element));
    if (outputs.every((output, place) => output === this.#outputs[place])) return;
    this.#outputs = outputs;
    this.#lines.replaceChildren(...outputs.flatMap(linesOf));
    this.#measured.width = 0;
    this.#fit();
  }

  // A copy is measured, because the element has no size while its node is off screen.
  #height() {
    const width = this.#node.size[0] - 2 * MARGIN;
    if (width !== this.#measured.width) {
      const copy = create("div", { className: "gtl-notes" });
      copy.style.cssText = `position: fixed; visibility: hidden; width: ${width}px`;
      copy.append(this.#lines.cloneNode(true));
      this.#measured = { width, height: document.body.appendChild(copy).offsetHeight };
      copy.remove();
    }
    return this.#measured.height && this.#measured.height + 2 * MARGIN;
  }

  #fit() {
    const node = this.#node;
    if (!node.graph || !this.#lines.childElementCount) return;
    const needed = node.computeSize()[1];
    if (needed > node.size[1]) node.setSize([node.size[0], needed]);
    makeRoomBelow(node);
  }
}

const panels = new WeakMap(); // by node
const NO_OUTPUT = {};

function showNotes() {
  const shown = new Set(); // a subgraph that is used twice has one set of nodes
  for (const { id, node } of packNodes()) {
    if (shown.has(node)) continue;
    const { wiring, result } = memoryOf(id);
    const outputs = [wiring, result].map((part) => (part?.kind === node.type ? part.output : NO_OUTPUT));
    if (outputs.flatMap(linesOf).length) shown.add(node);
    if (shown.has(node) && !panels.has(node)) panels.set(node, new NotesPanel(node));
    panels.get(node)?.show(outputs);
  }
}

const announced = new Set(); // since Run was pressed, as several nodes may say the same

// The node may be off screen, collapsed or inside a subgraph, while minutes of sampling begin.
function announceWarnings({ title, output, earlier = NO_OUTPUT }) {
  const known = listOf(earlier, "gtl_warnings");
  const news = listOf(output, "gtl_warnings").filter((warning) => !known.includes(warning) && !announced.has(warning));
  news.forEach((warning) => announced.add(warning));
  if (!news.length) return;
  app.extensionManager.toast.add({ severity: "warn", summary: title, detail: news.join("\n\n"), life: TOAST_LIFE });
}

app.registerExtension({
  name: "gtl.notes",
  init() {
    document.head.append(create("style", { textContent: STYLES }));
    onRefresh(showNotes);
    onOutput(announceWarnings);
    api.addEventListener("promptQueueing", () => announced.clear());
  },
});
