// What the shot will not do as asked, over the 3D view, with a button where one press mends it.
import { button, el } from "./dom.mjs";
import { matchLabel, matchScene } from "./format.mjs";
import { keepFirstKey } from "./keys.mjs";

// By the names that Python gives them.
const remedies = (store) => ({
  keep_first_key: ["Keep only the first key", keepFirstKey],
  match_scene: [matchLabel(store), matchScene],
});

function warning(text, label, mend) {
  return el("div.gtl-caution", el("span", text), label && button(label, mend));
}

function warningsOf(store) {
  const evaluated = (store.outline?.warnings ?? []).map(({ text, remedy }) => {
    const [label, mend] = remedies(store)[remedy] ?? [];
    return warning(text, label, () => mend(store));
  });
  evaluated.push(...(store.outline?.notes ?? []).map((text) => el("p.gtl-remark", text)));
  if (store.typed === null) return evaluated;
  const showSource = () => store.set({ showsSource: true });
  return [warning("The JSON that you typed is not applied yet.", "Show it", showSource), ...evaluated];
}

export function warningList(store) {
  const list = el("div.gtl-cautions", { role: "status" });
  store.watch(
    () => [JSON.stringify([store.outline?.warnings, store.outline?.notes]), store.typed === null],
    () => list.replaceChildren(...warningsOf(store)),
  );
  return list;
}
