// Load Camera's upload button. Files dropped on the node go the same way.
import { api } from "../../scripts/api.js";
import { app } from "../../scripts/app.js";

const FOLDER = "cameras";
const ACCEPTED = [".glb", ".gltf", ".chan", ".txt", ".json", ".csv", ".tsv", ".tum", ".bin"];
const COLMAP = /^(images|cameras|points3d|rigs|frames)\.(txt|bin)$/i;

const isAccepted = ({ name }) => ACCEPTED.some((suffix) => name.toLowerCase().endsWith(suffix));

// The one to select, of a set such as a .gltf with its .bin, or a COLMAP model.
function mainFile(files) {
  const named = (pattern) => files.find(({ name }) => pattern.test(name));
  return named(/\.gl(tf|b)$/i) ?? named(/^images\.(bin|txt)$/i) ?? files[0];
}

// Files that find each other by name get a folder of their own: in a shared one, ComfyUI would rename
// the second cameras.txt, and the new images would be read with the old lens.
function folderFor(files, main) {
  if (files.length === 1 && !COLMAP.test(main.name) && !/\.gltf$/i.test(main.name)) return FOLDER;
  return `${FOLDER}/${main.name.replace(/\.[^.]*$/, "")}-${Date.now().toString(36)}`;
}

async function send(file, subfolder) {
  const body = new FormData();
  body.append("image", file); // core's upload route takes any file under this name
  body.append("subfolder", subfolder);
  const reply = await api.fetchApi("/upload/image", { method: "POST", body });
  if (reply.status === 413) throw new Error(`${file.name} is over ComfyUI's upload limit. Copy it to the input folder.`);
  if (!reply.ok) throw new Error(`ComfyUI refused ${file.name}: ${reply.status} ${reply.statusText}`);
  return `${subfolder}/${(await reply.json()).name}`;
}

function select(node, path) {
  const widget = node.widgets.find(({ name }) => name === "file");
  if (!widget.options.values.includes(path)) widget.options.values.push(path);
  widget.value = path;
  widget.callback?.(path);
  node.setDirtyCanvas(true, true);
}

async function upload(node, files) {
  if (!files.length) return;
  const main = mainFile(files);
  const folder = folderFor(files, main);
  try {
    const paths = await Promise.all(files.map((file) => send(file, folder)));
    select(node, paths[files.indexOf(main)]);
  } catch (error) {
    app.extensionManager.toast.add({ severity: "error", summary: "The upload failed", detail: error.message });
  }
}

function choose(node) {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true, accept: ACCEPTED.join() });
  input.onchange = () => upload(node, [...input.files]);
  input.click();
}

app.registerExtension({
  name: "gtl.camera_upload",
  nodeCreated(node) {
    if (node.comfyClass !== "GTLLoadCamera") return;
    const button = node.addWidget("button", "upload camera file", null, () => choose(node), { serialize: false });
    button.serialize = false;
    node.onDragOver = ({ dataTransfer }) => [...(dataTransfer?.items ?? [])].some(({ kind }) => kind === "file");
    node.onDragDrop = ({ dataTransfer }) => {
      const files = [...(dataTransfer?.files ?? [])].filter(isAccepted);
      upload(node, files);
      return files.length > 0;
    };
  },
});
