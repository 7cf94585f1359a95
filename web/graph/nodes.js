// Finding nodes in the open workflow, hooking into them, and telling when their inputs have changed.
import { app } from "../../../scripts/app.js";

/** Calls `listener` after a node's own hook. */
export function after(node, hook, listener) {
  const earlier = node[hook];
  node[hook] = function (...values) {
    const result = earlier?.apply(this, values);
    listener(...values);
    return result;
  };
}

/**
 * Each of the pack's nodes in the open workflow, as { id, node, holders }.
 * `holders` are the subgraph nodes around it, outermost first, and `id` is what the server calls it.
 */
export function packNodes(graph = app.rootGraph, holders = []) {
  return graph.nodes.flatMap((node) => {
    const path = [...holders, node];
    if (node.subgraph) return packNodes(node.subgraph, path);
    return node.comfyClass?.startsWith("GTL") ? [{ id: path.map(({ id }) => id).join(":"), node, holders }] : [];
  });
}

/** A node's entry in `packNodes`, unless it belongs to another tab. */
export const locate = (wanted) => packNodes().find(({ node }) => node === wanted);

/** A subgraph's node has a `getInputLink` of its own, which gives the link behind one of its outputs. */
export const linkInto = (node, slot) => node.graph.getLink(node.inputs[slot]?.link);

/** A node's element, where nodes are drawn by Vue and this one is in the graph on screen. */
export function vueElementOf(node) {
  return node.graph === app.canvas.graph ? document.querySelector(`[data-node-id="${CSS.escape(node.id)}"]`) : null;
}

/** Undo and a change of tab remake the nodes, and before front end 1.62 a Vue node then keeps the old widget's element. */
export function replaceStaleElement(node, element) {
  if (!element.isConnected) vueElementOf(node)?.querySelector(`.${element.classList[0]}`)?.replaceWith(element);
}

// FNV-1a. The browser's own hashes are missing from pages served over plain HTTP.
function hash(value) {
  let state = 0x811c9dc5;
  for (const character of JSON.stringify(value)) state = Math.imul(state ^ character.codePointAt(0), 0x01000193);
  return (state >>> 0).toString(16);
}

// A seed that steps after every run is left out, or nothing below it would ever count as up to date.
function settingsOf(node) {
  const isStored = (widget) => widget.serialize !== false && widget.options?.serialize !== false;
  const steps = (widget) => widget.linkedWidgets?.some(({ value }) => /^(randomize|increment|decrement)/.test(value));
  const values = (node.widgets ?? []).filter((widget) => isStored(widget) && !steps(widget)).map(({ value }) => value);
  return [node.type, node.mode, values];
}

/** Hashes of what decides a node's result. They leave out ids and places, so that a copy hashes as its original. */
export class InputHashes {
  #known = new Map();

  /** Of everything that is wired into the node. */
  upstream({ node, holders }) {
    const sources = (node.inputs ?? []).flatMap(({ name }, slot) => {
      const link = linkInto(node, slot);
      return link ? [[name, link.origin_slot, this.#origin(node.getInputNode(slot), holders)]] : [];
    });
    return hash(sources);
  }

  /** Of that, and of the node's own widgets. */
  whole({ node, holders }) {
    const key = [...holders, node].map(({ id }) => id).join(":");
    if (!this.#known.has(key)) {
      this.#known.set(key, ""); // a loop of links ends here
      const inner = node.subgraph?.nodes.map((each) => this.whole({ node: each, holders: [...holders, node] }));
      this.#known.set(key, hash([settingsOf(node), this.upstream({ node, holders }), inner]));
    }
    return this.#known.get(key);
  }

  // A link with no node at its start comes in through the subgraph's own inputs.
  #origin(node, holders) {
    if (node) return this.whole({ node, holders });
    if (!holders.length) return "";
    const holder = { node: holders.at(-1), holders: holders.slice(0, -1) };
    return hash([settingsOf(holder.node), this.upstream(holder)]);
  }
}
