// ComfyUI offers to replace a stored workflow's GTL To VACE by GTL Guide, but can only copy a widget's value across.
// So `control` is given its route's full name first, as nodes/guide/replacements.py does for an API prompt.
import { app } from "../../scripts/app.js";

const MASK_MARGIN = 0.6;

app.registerExtension({
  name: "gtl.replacements",
  beforeConfigureGraph(workflow) {
    const graphs = [workflow, ...(workflow.definitions?.subgraphs ?? [])];
    for (const node of graphs.flatMap(({ nodes }) => nodes ?? []).filter(({ type }) => type === "GTLToVACE")) {
      const [control = "warp", margin = MASK_MARGIN] = node.widgets_values ?? [];
      node.widgets_values = [String(control).includes(":") ? control : `Wan 2.1 VACE: ${control}`, margin];
    }
  },
});
