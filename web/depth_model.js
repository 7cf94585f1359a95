// The templates name MoGe, so that ComfyUI offers to download it. A person who has another depth model needs no offer.
import { app } from "../../scripts/app.js";

const MOGE = "moge_2_vitl_normal_fp16.safetensors";
const NODES = ["GTLDirector", "GTLDepth"];

app.registerExtension({
  name: "gtl.depthModel",
  beforeConfigureGraph(workflow) {
    const [, { options }] = window.LiteGraph.registered_node_types.GTLDirector.nodeData.input.required.depth_model;
    if (!options.length || options.includes(MOGE)) return;
    for (const node of [workflow, ...(workflow.definitions?.subgraphs ?? [])].flatMap(({ nodes }) => nodes)) {
      if (NODES.includes(node.type) && Array.isArray(node.widgets_values)) {
        node.widgets_values = node.widgets_values.map((value) => (value === MOGE ? options[0] : value));
      }
    }
  },
});
