// Shows what a GTL node assumed or warns of, under its widgets.
import { app } from "../../scripts/app.js";

const NAME = "gtl_notes";
const LINE_HEIGHT = 15;
const CHARACTER_WIDTH = 6;

function notesWidget(node) {
  const element = document.createElement("div");
  element.className = "gtl-notes";
  element.style.cssText = `font: 11px/${LINE_HEIGHT}px sans-serif; color: var(--descrip-text, #aaa);
    white-space: pre-wrap; overflow-y: auto;`;
  const height = () => {
    const perLine = Math.max(1, (node.size[0] - 24) / CHARACTER_WIDTH);
    const lines = element.textContent.split("\n").map((line) => Math.ceil(line.length / perLine));
    return element.textContent ? LINE_HEIGHT * Math.min(8, lines.reduce((sum, count) => sum + count)) + 20 : 0;
  };
  const widget = node.addDOMWidget(NAME, NAME, element, {
    serialize: false,
    getMinHeight: height,
    getMaxHeight: height,
  });
  widget.serialize = false;
  return widget;
}

function show(node, notes) {
  const widget = node.widgets?.find(({ name }) => name === NAME) ?? (notes.length ? notesWidget(node) : null);
  if (!widget) return;
  widget.element.textContent = notes.join("\n");
  node.setSize([node.size[0], Math.max(node.size[1], node.computeSize()[1])]);
  node.setDirtyCanvas(true, true);
}

app.registerExtension({
  name: "gtl.notes",
  beforeRegisterNodeDef(nodeType, { category }) {
    if (category !== "GTL") return;
    const { onExecuted } = nodeType.prototype;
    nodeType.prototype.onExecuted = function (message) {
      onExecuted?.call(this, message);
      if (message?.[NAME]) show(this, message[NAME]);
    };
  },
});
