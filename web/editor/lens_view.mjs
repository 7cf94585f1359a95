// Through the lens: Python's picture of the frame, with guides over it. A drag moves a subject or aims the camera.
import { Vector3 } from "../vendor/three.mjs";
import { button, dragEdit, el, iconButton, live, onResize, sharesOf, sharpContext } from "./dom.mjs";
import { keyHere, setKey } from "./keys.mjs";
import { finishPicking, markNames, markTarget } from "./marks.mjs";
import { Overlay } from "./overlay.mjs";
import { subjectColor } from "./palette.mjs";
import { BOX_EDGES, BOX_FACES, boxToWorld, matrixOf, pictureToWorld, silhouetteEdges, subjectAt } from "./space.mjs";

const VIEWS = {
  previz: ["Previz", "The photo as this frame sees it; grey is what the model must invent"],
  guide: ["Guide", "The video that the wired model is given"],
  camera: ["Grid", "The camera condition"],
  objects: ["Boxes", "The subject condition"],
  depth_of_field: ["Focus", "The depth-of-field condition"],
};

export class LensView {
  #store;
  #guides = true;
  #shown = null; // the entry of `pictures` that is on screen
  #picture = el("canvas.gtl-picture", { width: 0, height: 0 });
  #marks = el("canvas.gtl-marks", { onpointerdown: (press) => this.#press(press) });
  #message = el("p.gtl-message");
  #caption = el("p.gtl-caption");
  #gate = el("div.gtl-gate", this.#picture, this.#marks);

  constructor(store) {
    this.#store = store;
    const { pictures } = store;
    const tabs = Object.entries(VIEWS).map(([view, [label, title]]) =>
      live(
        store,
        button(label, () => pictures.show(view), title),
        { pressed: () => pictures.view === view, enabled: () => view !== "guide" || Boolean(store.outline?.filmer) },
      ),
    );
    const guides = iconButton("guides", "Guides", () => ((this.#guides = !this.#guides), store.set({})));
    this.element = el(
      "div.gtl-lens",
      el("div.gtl-tabs", ...tabs, el("span.gtl-spacer"), live(store, guides, { pressed: () => this.#guides })),
      el("div.gtl-screen", this.#gate, this.#message),
      this.#caption,
    );
    store.watch(
      () => [pictures.latest],
      () => this.#decode(pictures.latest),
    );
    store.watch(
      () => [pictures.problem],
      () => (this.#message.textContent = pictures.problem),
    );
    store.watch(
      () => [this.#guides, store.selection, store.picking],
      () => this.#drawMarks(),
    );
    onResize(store, this.#marks, () => this.#drawMarks());
  }

  async #decode(latest) {
    if (!latest) return;
    const asked = performance.now();
    const bitmap = await createImageBitmap(latest.blob);
    if (!(this.#shown?.asked > asked)) {
      const { outline, frame, view, fine, unseen } = (this.#shown = { ...latest, asked });
      Object.assign(this.#picture, { width: bitmap.width, height: bitmap.height });
      Object.assign(this.#picture.dataset, { view, frame, fine });
      this.#picture.getContext("2d").drawImage(bitmap, 0, 0);
      this.element.style.setProperty("--aspect", outline.width / outline.height);
      const share = unseen !== null && `${Math.round(100 * unseen)}% ${outline.filmer ? "to invent" : "unseen"}`;
      this.#caption.textContent = share ? [outline.filmer, share].filter(Boolean).join(" · ") : "";
      this.#drawMarks();
    }
    bitmap.close();
  }

  // From the outline that the picture was made of, so that the two never slip apart.
  #drawMarks() {
    const { clientWidth: width, clientHeight: height } = this.#marks;
    if (!this.#shown || !width) return;
    const { outline, frame, view } = this.#shown;
    const context = sharpContext(this.#marks);
    this.#marks.classList.toggle("gtl-picking", Boolean(this.#store.picking));
    if (!this.#guides) return;
    context.fillStyle = "#ffffff30";
    for (const third of [1 / 3, 2 / 3]) {
      context.fillRect(Math.round(third * width), 0, 1, height);
      context.fillRect(0, Math.round(third * height), width, 1);
    }
    const overlay = new Overlay(context, pictureToWorld(outline, frame), width, height);
    const { selection } = this.#store;
    outline.subjects.forEach((subject, index) => {
      if (view === "objects" || !subject.present[frame]) return;
      const [toWorld, color] = [boxToWorld(subject, frame), subjectColor(index)];
      overlay.segments(BOX_EDGES, toWorld, color);
      // A subject that the photo lacks has only its box to show it.
      if (subject.silhouette === "") for (const face of BOX_FACES) overlay.face(face, toWorld, `${color}38`);
      if (subject.silhouette && outline.scene && selection.kind === "subject" && selection.index === index) {
        overlay.segments(silhouetteEdges(subject, outline.scene), matrixOf(subject.poses[frame]), color);
      }
    });
    markNames(overlay, outline, frame);
    markTarget(overlay, this.#store);
  }

  #press(press) {
    const store = this.#store;
    if (press.button || !this.#shown || !store.plan) return;
    const { outline, frame } = this.#shown;
    const [toWorld, shares] = [pictureToWorld(outline, frame), sharesOf(this.#marks, press)];
    if (store.picking) return finishPicking(store, toWorld, shares, this.#marks);
    const hit = !press.altKey && subjectAt(store, toWorld, shares);
    if (hit) this.#dragSubject(press, hit, toWorld);
    else this.#dragCamera(press);
  }

  // At its distance from the lens, so that the point that was pressed stays under the pointer.
  #dragSubject(press, { index, point }, toWorld) {
    const store = this.#store;
    const depth = point.clone().applyMatrix4(toWorld.clone().invert()).z;
    let from;
    const move = (event) => {
      // In the first frame, a subject of the photo stands where the photo has it.
      if (!store.frame && store.plan.subjects[index].silhouette) store.seek(store.lastFrame);
      const pointed = new Vector3(...sharesOf(this.#marks, event), 1).multiplyScalar(depth).applyMatrix4(toWorld);
      from ??= new Vector3(...keyHere(store).position);
      setKey(store, { position: pointed.sub(point).add(from).toArray() });
    };
    store.select({ kind: "subject", index });
    dragEdit(store, this.#marks, press, { move });
  }

  #dragCamera(press) {
    const [store, { outline, frame }] = [this.#store, this.#shown];
    const focal = (outline.intrinsics[frame][0] * this.#marks.getBoundingClientRect().width) / outline.width;
    const degrees = (pixels) => (Math.atan(pixels / focal) * 180) / Math.PI;
    let from;
    const move = (event, dx, dy) => {
      store.select({ kind: "camera" });
      const [pan, tilt, roll] = (from ??= keyHere(store).rotation);
      setKey(store, { rotation: [pan - degrees(dx), tilt + degrees(dy), roll] }); // the picture follows the hand
    };
    dragEdit(store, this.#marks, press, { move });
  }
}
