// Gives each node's result to the tab that queued it. ComfyUI's own `onExecuted` goes to whichever tab is open.
//
// A node's memory gets `result`: { kind, output, upstream }, where `upstream` hashes its inputs as they were queued.
// It gets `wiring`: { kind, output } too, if the server found fault with how it is wired.
import { api } from "../../../scripts/api.js";
import { app } from "../../../scripts/app.js";
import { InputHashes, packNodes } from "./nodes.js";
import { activeTab, memoriesOf, memoryOf, refresh } from "./tabs.js";

const MOST_KEPT = 1000;

const asQueued = new Map(); // by a workflow's id, what it was like when Run was last pressed
const runs = new Map(); // by prompt id
const outputs = new Map(); // the latest for each hash of a node's inputs, since the server may not resend a cached one
const listeners = [];
let runningTab = null;

/** Calls `listener({ title, output, earlier })` for each output that the server sends, whichever tab it is for. */
export function onOutput(listener) {
  listeners.push(listener);
}

function keep(map, key, value) {
  map.delete(key); // so that it becomes the newest
  map.set(key, value);
  if (map.size > MOST_KEPT) map.delete(map.keys().next().value);
  return value;
}

function describeOpenWorkflow() {
  const hashes = new InputHashes();
  const describe = (entry) => ({
    kind: entry.node.type,
    title: entry.node.title,
    upstream: hashes.upstream(entry),
    inputs: hashes.whole(entry),
  });
  return { tab: activeTab(), nodes: new Map(packNodes().map((entry) => [entry.id, describe(entry)])) };
}

// For a run that was queued before the page opened: its notes are still worth showing, but its inputs are unknown.
function adoptedRun() {
  const { tab, nodes } = describeOpenWorkflow();
  for (const [id, { kind, title }] of nodes) nodes.set(id, { kind, title });
  return { tab, nodes };
}

function forget(tab, part) {
  for (const memory of memoriesOf(tab).values()) delete memory[part];
}

function keepResult({ tab, nodes }, id, output) {
  const { kind, upstream } = nodes.get(id);
  memoryOf(id, tab).result = { kind, output, upstream };
}

// The server says this of every graph that it is sent, even one that it goes on to refuse.
function receiveQueued({ tab, nodes }, { warnings }) {
  if (tab !== runningTab) forget(tab, "result");
  forget(tab, "wiring");
  for (const [id, { kind, title }] of nodes) {
    if (!warnings[id]) continue;
    const output = { gtl_warnings: warnings[id] };
    memoryOf(id, tab).wiring = { kind, output };
    for (const listener of listeners) listener({ title, output });
  }
}

// Every other node is about to run again, or will not be reached, so what it said last time no longer holds.
function keepOnlyCached(run, { nodes: cached }) {
  runningTab = run.tab;
  forget(run.tab, "result");
  for (const id of cached) {
    const output = outputs.get(run.nodes.get(id)?.inputs);
    if (output) keepResult(run, id, output);
  }
}

function receiveOutput(run, { node: id, output }) {
  if (!run.nodes.has(id) || !output) return;
  const { title, inputs } = run.nodes.get(id);
  const earlier = memoryOf(id, run.tab).result?.output;
  keepResult(run, id, output);
  if (inputs) keep(outputs, inputs, output);
  for (const listener of listeners) listener({ title, output, earlier });
}

function receiveError(run, { node_id: id, exception_message }) {
  if (run.nodes.has(id)) keepResult(run, id, { gtl_errors: [exception_message.trim()] });
}

function endRun(run, { prompt_id }) {
  runs.delete(prompt_id);
  runningTab = null;
}

function listen(type, ...handlers) {
  api.addEventListener(type, ({ detail }) => {
    const id = detail.prompt_id;
    const run = runs.get(id) ?? keep(runs, id, asQueued.get(detail.workflow_id) ?? adoptedRun());
    for (const handle of handlers) handle(run, detail);
    refresh();
  });
}

app.registerExtension({
  name: "gtl.runs",
  init() {
    api.addEventListener("promptQueueing", () => keep(asQueued, app.rootGraph.id, describeOpenWorkflow()));
    listen("gtl_queued", receiveQueued);
    listen("execution_cached", keepOnlyCached);
    listen("executed", receiveOutput);
    listen("execution_error", receiveError, endRun);
    listen("execution_success", endRun);
    listen("execution_interrupted", endRun);
  },
});
