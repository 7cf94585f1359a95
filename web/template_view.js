// The template browser zooms out until a whole graph fits, where nobody can read its note. Our templates say where to
// open instead. That is used once, so a workflow saved from one keeps the view that its owner left.
import { app } from "../../scripts/app.js";

const isNumbers = (values) => values.every(Number.isFinite);

app.registerExtension({
  name: "gtl.templateView",
  afterConfigureGraph() {
    const view = app.graph.extra?.gtl_opening_view;
    if (!view) return;
    delete app.graph.extra.gtl_opening_view;
    if (!isNumbers([view.scale, view.x, view.y]) || view.scale <= 0) return;
    app.canvas.ds.scale = view.scale;
    app.canvas.ds.offset = [view.x, view.y];
    app.canvas.setDirty(true, true);
  },
});
