// What each workflow tab remembers of its nodes. ComfyUI remakes the nodes on undo and on a change of tab.
import { app } from "../../../scripts/app.js";
import { after, locate } from "./nodes.js";

const memories = new WeakMap(); // by tab, a Map from a node's id to its memory
const listeners = new Set();
let loads = 0; // while a workflow loads, the graph and the active tab disagree

export const activeTab = () => app.extensionManager.workflow.activeWorkflow ?? app;

export function memoriesOf(tab) {
  if (!memories.has(tab)) memories.set(tab, new Map());
  return memories.get(tab);
}

/** An object that lasts as long as the node's tab, and is never saved. */
export function memoryOf(id, tab = activeTab()) {
  const byNode = memoriesOf(tab);
  if (!byNode.has(id)) byNode.set(id, {});
  return byNode.get(id);
}

/** Calls `listener` whenever the open workflow's nodes or their memories may have changed. */
export function onRefresh(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function refresh() {
  if (!loads) [...listeners].forEach((listener) => listener());
}

export const isLoading = () => loads > 0;

app.registerExtension({
  name: "gtl.tabs",
  init() {
    const { loadGraphData } = app;
    app.loadGraphData = async function (...values) {
      loads++;
      try {
        return await loadGraphData.apply(this, values);
      } finally {
        loads--;
        refresh();
      }
    };
    // From front end 1.62, each tab keeps its graph, and a change of tab loads nothing.
    app.extensionManager.workflow.$subscribe(() => requestAnimationFrame(refresh), { deep: 1, detached: true });
  },
  nodeCreated(node) {
    if (!node.comfyClass?.startsWith("GTL")) return;
    // A new node may take the id of one that was cleared away.
    after(node, "onAdded", () => loads || memoriesOf(activeTab()).delete(locate(node)?.id));
  },
});
