// A move's form, built from its JSON schema. Only its span and its target have controls of their own.
import { needsSubject, subjectNames } from "./blocking.mjs";
import { button, iconButton } from "./dom.mjs";
import { choice, number, row, spanRow, text, toggle, triple } from "./fields.mjs";
import { rounded } from "./numbers.mjs";

const SPAN = ["start", "end"];
const TARGET = ["subject", "distance", "point"];
const STEPS = { mm: 0.25, Hz: 0.01, "°": 0.25, m: 0.01, s: 0.01, "×": 0.01 }; // per pixel of drag, by the unit that a field declares

function control(store, name, field, access) {
  if (field.enum) return [choice(name, { ...access, options: () => field.enum.map((value) => [value, value]) })];
  if (field.type === "boolean") return [toggle("", access)];
  if (field.type === "string") return [text(name, access)];
  if (field.type === "array") return triple(store, name, access);
  const whole = field.type === "integer";
  const { unit } = field;
  const step = STEPS[unit] ?? (whole ? 0.1 : 0.02);
  return [number(store, name, { ...access, unit, step, whole, least: field.minimum, most: field.maximum })];
}

/** Waits for a click on the photo or the floor. */
export function pickButton(store, purpose, use, label = "") {
  const toggled = () => {
    if (label) store.seek(0); // a subject is picked where the photo has it
    store.set({ picking: store.picking?.use === use ? null : { purpose, use }, playing: false });
  };
  const element = label ? button(label, toggled) : iconButton("pick", `Pick ${purpose}`, toggled);
  return { element, sync: () => element.setAttribute("aria-pressed", store.picking?.use === use) };
}

// One menu chooses among a subject, a point and a distance, since a move takes only the first that is set.
function targetRows(store, index, fields, read, write) {
  const mode = () => (read().subject ? `subject:${read().subject}` : read().point ? "point" : "distance");
  const free = !needsSubject(store, read().kind) && "distance" in fields;
  const options = () => {
    const names = new Set([...subjectNames(store), read().subject]);
    const subjects = [...names].filter(Boolean).map((name) => [`subject:${name}`, name]);
    return free ? [["distance", "a distance ahead"], ["point", "a point"], ...subjects] : subjects;
  };
  const aim = (point) => write({ subject: "", point: point && point.map((value) => rounded(value, 3)) });
  const set = (value) => {
    if (value.startsWith("subject:")) write({ subject: value.slice("subject:".length) });
    else aim(value === "point" ? (read().point ?? store.outline?.targets[index] ?? [0, 0, read().distance]) : null);
  };
  const menu = choice("target", { get: mode, set, options });
  if (!free) return [row("Subject", [menu], { title: fields.subject.description })];
  const focusing = store.catalogue.moves[read().kind].department === "focus";
  const distance = { get: () => read().distance, set: (value) => write({ distance: value }) };
  return [
    row(focusing ? "Focus on" : "Target", [menu, pickButton(store, focusing ? "the focus" : "the target", aim)], {
      title: "A subject or point is tracked through the shot.",
    }),
    row("Distance", control(store, "distance", fields.distance, distance), { shown: () => mode() === "distance" }),
    row("Point", triple(store, "point", { get: () => read().point, set: aim }), { shown: () => mode() === "point" }),
  ];
}

export function moveRows(store, index) {
  const read = () => store.plan.moves[index];
  const write = (changes) => store.edit((plan) => Object.assign(plan.moves[index], changes));
  const { fields } = store.catalogue.moves[read().kind];
  const plain = (name) => {
    const access = { get: () => read()[name], set: (value) => write({ [name]: value }) };
    const label = fields[name].title;
    return row(label, control(store, name, fields[name], access), { title: fields[name].description });
  };
  const span = () => {
    const frames = spanRow(store, "Frames", SPAN, read, write, fields.end.default === 0);
    frames.element.title = fields.end.description;
    return frames;
  };
  const [timed, aimed] = ["start" in fields, "subject" in fields];
  const special = [...(timed ? [...SPAN, "easing"] : []), ...(aimed ? TARGET : [])];
  return [
    ...Object.keys(fields).flatMap((name) => (special.includes(name) ? [] : plain(name))),
    ...(aimed ? targetRows(store, index, fields, read, write) : []),
    ...(timed ? [span()] : []),
    ...(timed && "easing" in fields ? [plain("easing")] : []),
  ];
}
