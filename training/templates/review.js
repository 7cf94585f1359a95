// Shows the cards a page at a time, and keeps the list of rejected clips.
const PAGE_SIZE = 24;
const element = (id) => document.getElementById(id);
const cards = [...element("cards").content.children];
const saved = JSON.parse(element("rejections").textContent);

// A page on disk cannot write files, so ticks wait in the browser. They lapse when a newer list is built into the page.
const storageKey = `gtl-review ${location.pathname}`;
const stored = JSON.parse(localStorage.getItem(storageKey));
const isCurrent = JSON.stringify(stored?.base) === JSON.stringify(saved.names);
const rejected = new Map((isCurrent ? stored.names : saved.names).map((name) => [name.toLowerCase(), name]));
let firstShown = 0;

/** The entries that reject a clip: its own, and those of the folders that hold it. */
function entriesFor(name) {
  const parts = name.toLowerCase().split("/");
  return parts.map((_, index) => parts.slice(0, index + 1).join("/")).filter((path) => rejected.has(path));
}

const isRejected = (card) => entriesFor(card.dataset.name).length > 0;
const FILTERS = {
  all: () => true,
  warnings: (card) => "warnings" in card.dataset,
  confident: (card) => !("warnings" in card.dataset),
  rejected: isRejected,
};

function setRejected(name, wanted) {
  // Taking one clip back out of a rejected folder leaves the folder's other clips rejected.
  for (const entry of entriesFor(name)) {
    const within = cards.map((card) => card.dataset.name).filter((other) => entriesFor(other).includes(entry));
    rejected.delete(entry);
    for (const other of within) rejected.set(other.toLowerCase(), other);
  }
  if (wanted) rejected.set(name.toLowerCase(), name);
  else rejected.delete(name.toLowerCase());
  localStorage.setItem(storageKey, JSON.stringify({ base: saved.names, names: [...rejected.values()] }));
  showStatus();
}

function showStatus() {
  const isChanged = [...rejected.values()].sort().join("\n") !== [...saved.names].sort().join("\n");
  const reminder = isChanged ? " The trainer sees this only once the list is saved beside this page." : "";
  element("status").textContent = `Rejected: ${cards.filter(isRejected).length}.${reminder}`;
}

function liveCopy(card) {
  const copy = document.importNode(card, true);
  const box = copy.querySelector("input");
  box.checked = isRejected(card);
  box.addEventListener("change", () => setRejected(card.dataset.name, box.checked));
  return copy;
}

function showFrom(first) {
  const matching = cards.filter(FILTERS[element("filter").value]);
  const page = matching.slice(first, first + PAGE_SIZE);
  firstShown = first;
  element("shown").replaceChildren(...page.map(liveCopy));
  element("position").textContent = page.length ? `${first + 1} to ${first + page.length} of ${matching.length}` : "None";
  element("previous").disabled = first === 0;
  element("next").disabled = first + PAGE_SIZE >= matching.length;
  globalThis.playVisibleVideos();
  scrollTo(0, 0);
}

function save() {
  const text = [...rejected.values()].sort().map((name) => `${name}\n`).join("");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  link.download = saved.file;
  link.click();
}

element("filter").addEventListener("change", () => showFrom(0));
element("previous").addEventListener("click", () => showFrom(firstShown - PAGE_SIZE));
element("next").addEventListener("click", () => showFrom(firstShown + PAGE_SIZE));
element("save").addEventListener("click", save);
showFrom(0);
showStatus();
