// What each workflow tab remembers of its nodes. ComfyUI remakes the nodes on undo and on a change of tab.
import { app } from "../../../scripts/app.js";
import { after, locate } from "./nodes.js";

const POLL_INTERVAL = 20; // ms

const memories = new WeakMap(); // by tab, a Map from a node's id to its memory
const listeners = new Set();
let isBetweenHooks = false;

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
  if (!isLoading()) [...listeners].forEach((listener) => listener());
}

// A front end that lacks the hooks around a load, as 1.49 does, tells of one by a flag on its class of undo history.
const isFlagged = () => Boolean(activeTab().changeTracker?.constructor.isLoadingGraph);

/** While a workflow loads, the graph and the active tab disagree. */
export const isLoading = () => isBetweenHooks || isFlagged();

function finishLoading() {
  isBetweenHooks = false;
  refreshWhenLoaded();
}

function refreshWhenLoaded() {
  if (isFlagged()) setTimeout(refreshWhenLoaded, POLL_INTERVAL);
  else refresh();
}

app.registerExtension({
  name: "gtl.tabs",
  beforeLoadGraph() {
    isBetweenHooks = true;
  },
  afterConfigureGraph: refreshWhenLoaded,
  afterLoadGraph: finishLoading, // also after a change of tab that loads nothing, as from front end 1.62
  onGraphLoadError: finishLoading,
  nodeCreated(node) {
    if (!node.comfyClass?.startsWith("GTL")) return;
    // A new node may take the id of one that was cleared away.
    after(node, "onAdded", () => isLoading() || memoriesOf(activeTab()).delete(locate(node)?.id));
  },
});
