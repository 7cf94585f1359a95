// The shot as a file and as text: importing, downloading, and mending one that does not read.
import { button, el, live } from "./dom.mjs";

const LARGEST_FILE = 2 ** 20; // bytes, as the routes allow

/** Version 2 only if the plan needs it, so that any other opens in the first release too. */
export function shotText(plan, indent) {
  const isPlain = !plan.crop && !plan.photo && plan.subjects.every(({ silhouette }) => (silhouette ?? null) === null);
  const file = { format: "gtl-shot", version: isPlain ? 1 : 2, plan };
  return JSON.stringify(file, (_, value) => value ?? undefined, indent);
}

/** A file that does not read leaves the shot as it is. */
async function importFile(store, file) {
  const refuse = (reason) => store.set({ notice: `${file.name} was not imported. ${reason}` });
  if (file.size > LARGEST_FILE) return refuse("It is over 1 MB. Open it with GTL Load Camera.");
  const shot = await file.text();
  const { plan, message } = await store.server.answer("/evaluate", { shot }).catch((refusal) => refusal);
  if (plan) store.replace(shot);
  else refuse(message);
}

export function chooseFile(store) {
  const onchange = ({ target }) => target.files[0] && importFile(store, target.files[0]);
  el("input", { type: "file", accept: ".json,application/json", onchange }).click();
}

export function acceptDrops(root, store) {
  for (const type of ["dragover", "drop"]) {
    root.addEventListener(type, (event) => {
      event.preventDefault();
      event.stopPropagation(); // or ComfyUI would open the file as a workflow
      if (type === "drop" && event.dataTransfer.files.length) importFile(store, event.dataTransfer.files[0]);
    });
  }
}

// Text that does not read is shown exactly, since the server's message gives a line and column.
function readable({ text, plan }) {
  if (!plan) return text;
  return `${shotText(plan, 2)}\n`;
}

export function download(store) {
  const href = URL.createObjectURL(new Blob([readable(store)], { type: "application/json" }));
  el("a", { href, download: "shot.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Typed text is kept, through hiding the panel and through other edits, until it is applied or discarded. */
export function sourcePanel(store) {
  const oninput = () => store.set({ typed: area.value === readable(store) ? null : area.value });
  const area = el("textarea", { "aria-label": "shot JSON", spellcheck: false, oninput });
  const apply = button("Apply", () => {
    store.set({ typed: null });
    if (area.value === store.text) store.evaluate();
    else store.replace(area.value);
  });
  apply.classList.add("gtl-primary");
  const discard = button("Discard", () => store.set({ typed: null }), "Go back to the shot as it is");
  const actions = el("div.gtl-actions", live(store, discard, { enabled: () => store.typed !== null }), apply);
  const panel = el("div.gtl-source", { hidden: "" }, area, actions);
  const shown = () => store.showsSource || Boolean(!store.plan && store.error);
  store.watch(
    () => [shown(), store.text, store.typed],
    () => {
      panel.hidden = !shown();
      const text = store.typed ?? readable(store);
      if (shown() && area.value !== text) area.value = text;
    },
  );
  return panel;
}

export function statusLine(store) {
  const line = el("div.gtl-status", { role: "alert" });
  store.watch(
    () => [store.notice || store.error],
    () => (line.textContent = store.notice || store.error),
  );
  return line;
}
