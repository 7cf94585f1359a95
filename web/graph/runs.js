// Gives each node's result to the tab that queued it. ComfyUI's own `onExecuted` goes to whichever tab is open.
//
// A node's memory gets `result`: { kind, output, upstream }, where `upstream` hashes its inputs as they were queued.
import { api } from "../../../scripts/api.js";
import { app } from "../../../scripts/app.js";
import { InputHashes, packNodes } from "./nodes.js";
import { activeTab, memoriesOf, memoryOf, refresh } from "./tabs.js";

const MOST_OUTPUTS = 1000;

const runs = new Map(); // by prompt id, those that have not ended
const outputs = new Map(); // the latest for each hash of a node's inputs, since the server may not resend a cached one
const listeners = [];
let heard = Promise.resolve(); // a short run can end before the request that queued it is answered

/** Calls `listener({ title, output, earlier })` for each output that the server sends, whichever tab it is for. */
export function onOutput(listener) {
  listeners.push(listener);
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
function adoptRun(promptId) {
  const { tab, nodes } = describeOpenWorkflow();
  for (const [id, { kind, title }] of nodes) nodes.set(id, { kind, title });
  runs.set(promptId, { tab, nodes });
  return runs.get(promptId);
}

function forgetResults(tab) {
  for (const memory of memoriesOf(tab).values()) delete memory.result;
}

function keepResult({ tab, nodes }, id, output) {
  const { kind, upstream } = nodes.get(id);
  memoryOf(id, tab).result = { kind, output, upstream };
}

// Every other node is about to run again, or will not be reached, so what it said last time no longer holds.
function keepOnlyCached(run, { nodes: cached }) {
  forgetResults(run.tab);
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
  if (inputs) {
    outputs.delete(inputs); // so that it becomes the newest
    outputs.set(inputs, output);
    if (outputs.size > MOST_OUTPUTS) outputs.delete(outputs.keys().next().value);
  }
  for (const listener of listeners) listener({ title, output, earlier });
}

function receiveError(run, { prompt_id, node_id: id, exception_message }) {
  if (run.nodes.has(id)) keepResult(run, id, { gtl_errors: [exception_message.trim()] });
  runs.delete(prompt_id);
}

function inTurn(task) {
  heard = heard.then(task).catch(console.error);
}

function listen(type, handle) {
  api.addEventListener(type, ({ detail }) =>
    inTurn(() => {
      handle(runs.get(detail.prompt_id) ?? adoptRun(detail.prompt_id), detail);
      refresh();
    }),
  );
}

function watchQueue() {
  const { queuePrompt } = api;
  api.queuePrompt = function (...values) {
    const run = describeOpenWorkflow();
    const answer = queuePrompt.apply(this, values);
    const recorded = answer.then(
      ({ prompt_id }) => runs.set(prompt_id, run),
      () => {
        forgetResults(run.tab); // the server refused the graph
        refresh();
      },
    );
    inTurn(() => recorded);
    return answer;
  };
}

app.registerExtension({
  name: "gtl.runs",
  init() {
    watchQueue();
    listen("execution_cached", keepOnlyCached);
    listen("executed", receiveOutput);
    listen("execution_error", receiveError);
    for (const ending of ["execution_success", "execution_interrupted"]) {
      listen(ending, (run, { prompt_id }) => runs.delete(prompt_id));
    }
  },
});
