// Shows the whole of a message about a person's input, which ComfyUI's own pop-up cuts off.
import { api } from "../../scripts/api.js";
import { app } from "../../scripts/app.js";

const TOAST_LIFE = 30_000; // ms
const HALF_PRECISION = "MoGe cannot run in half precision on a CPU. Start ComfyUI with --fp32-text-enc.";

let dismiss = () => {}; // the last error's toast

function announce(nodeType, detail) {
  const { toast } = app.extensionManager;
  const summary = window.LiteGraph.registered_node_types[nodeType]?.title ?? nodeType;
  dismiss();
  if (toast.dismiss) {
    const id = toast.error(summary, { description: detail, duration: TOAST_LIFE });
    dismiss = () => toast.dismiss(id);
  } else {
    const message = { severity: "error", summary, detail, life: TOAST_LIFE }; // older front ends know it by this
    toast.add(message);
    dismiss = () => toast.remove(message);
  }
}

function explain({ detail }) {
  const { node_type: nodeType, exception_type: type, exception_message: message = "" } = detail;
  if (type === "InputError") {
    detail.traceback = []; // it would tell the person nothing, and others where ComfyUI is installed
    announce(nodeType, message.trim());
  } else if (nodeType === "MoGeInference" && message.includes("not implemented for 'Half'")) {
    announce(nodeType, HALF_PRECISION);
  }
}

app.registerExtension({
  name: "gtl.errors",
  init() {
    api.addEventListener("execution_error", explain, { capture: true }); // before ComfyUI builds its report
    api.addEventListener("execution_success", () => dismiss());
  },
});
