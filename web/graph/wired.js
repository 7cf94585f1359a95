// The pack's nodes that a node's outputs lead to, with the settings that decide what a model is shown.
import { linkInto, packNodes } from "./nodes.js";

const SETTINGS = { route: "string", model: "string", guide: "string", mask_margin: "number" };
const [ON, MUTED] = [0, 2]; // a node's modes

// A subgraph counts as a whole, and so does one that the node stands in.
function reachedFrom({ node, holders }) {
  const reached = new Set([node, ...holders]);
  for (const each of reached) {
    const onward = (each.outputs ?? []).flatMap((_, slot) => each.getOutputNodes?.(slot) ?? []);
    for (const next of onward) if (next.mode !== MUTED) reached.add(next);
  }
  for (const own of [node, ...holders]) reached.delete(own);
  return reached;
}

// A widget that is promoted has its value on the subgraph's node.
function valueOf({ node, holders }, name) {
  const slot = node.findInputSlot(name);
  const link = linkInto(node, slot);
  if (link && node.getInputNode(slot)) return undefined; // the widget is unused, and the node that decides is listed too
  const holder = link && holders.length > 0 && { node: holders.at(-1), holders: holders.slice(0, -1) };
  const promoted = holder && valueOf(holder, holder.node.inputs[link.origin_slot]?.name);
  return (holder ? promoted : undefined) ?? node.widgets?.find((widget) => widget.name === name)?.value;
}

export function wiredAfter(entry) {
  const reached = reachedFrom(entry);
  const isWired = (path) => path.some((each) => reached.has(each)) && path.every(({ mode }) => mode === ON);
  return packNodes()
    .filter(({ node, holders }) => isWired([...holders, node]))
    .map((each) => {
      const values = Object.keys(SETTINGS).map((name) => [name, valueOf(each, name)]);
      const guide_holes = each.node.inputs.some(({ name, link }) => name === "guide_holes" && link !== null);
      const settings = Object.fromEntries(values.filter(([name, value]) => typeof value === SETTINGS[name]));
      return { kind: each.node.type, guide_holes, ...settings };
    });
}
