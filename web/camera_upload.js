// Load Camera's upload button. Files dropped on the node go the same way.
import { api } from "../../scripts/api.js";
import { app } from "../../scripts/app.js";

const NODE = "GTLLoadCamera";
const FOLDER = "cameras";
const COLMAP = /^(images|cameras|points3d|rigs|frames)\.(txt|bin)$/i;
const GLTF = /\.gltf$/i;
const BUFFER = /\.bin$/i;

let suffixes = []; // of the formats that the server reads

const hasKnownSuffix = (name) => suffixes.some((suffix) => name.toLowerCase().endsWith(suffix));
const fileWidget = (node) => node.widgets.find(({ name }) => name === "file");
const stemOf = (name) => name.replace(/\.[^.]*$/, "");
const nameOf = (path) => path.split("/").at(-1);

// The one to select, of a set such as a .gltf with its .bin, or a COLMAP model.
function mainPath(paths) {
  const named = (pattern) => paths.find((path) => pattern.test(nameOf(path)));
  return named(/\.gl(tf|b)$/i) ?? named(/^images\.(bin|txt)$/i) ?? paths[0];
}

async function isUploaded(subfolder, filename) {
  const query = new URLSearchParams({ filename, subfolder, type: "input" });
  return (await api.fetchApi(`/view?${query}`, { method: "HEAD", cache: "no-store" })).ok;
}

// Whether a file is a part that the selected file's set still lacks.
async function completes(folder, selected, name) {
  if (COLMAP.test(selected) && COLMAP.test(name)) {
    const found = await Promise.all([".txt", ".bin"].map((suffix) => isUploaded(folder, stemOf(name) + suffix)));
    return !found.includes(true);
  }
  const isBuffer = (candidate) => BUFFER.test(candidate) && !COLMAP.test(candidate);
  const isPair = (GLTF.test(selected) && isBuffer(name)) || (isBuffer(selected) && GLTF.test(name));
  return isPair && !(await isUploaded(folder, name));
}

// The folder of the selected file, if these files belong with it. People often upload a set one file at a time.
async function folderToJoin(selected, names) {
  const folder = selected.split("/").slice(0, -1).join("/");
  if (!folder.startsWith(`${FOLDER}/`) || selected.endsWith("]")) return null;
  const belong = await Promise.all(names.map((name) => completes(folder, nameOf(selected), name)));
  return belong.every(Boolean) ? folder : null;
}

// Files that find each other by name get a folder of their own: in a shared one, ComfyUI would rename
// the second cameras.txt, and the new images would be read with the old lens.
function newFolder(names) {
  const main = mainPath(names);
  if (names.length === 1 && ![COLMAP, GLTF, BUFFER].some((pattern) => pattern.test(main))) return FOLDER;
  return `${FOLDER}/${stemOf(main)}-${Date.now().toString(36)}`;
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

function offer(node, path) {
  const { values } = fileWidget(node).options;
  if (!values.includes(path)) values.push(path);
}

function select(node, path) {
  offer(node, path);
  const widget = fileWidget(node);
  widget.value = path;
  widget.callback?.(path);
  node.setDirtyCanvas(true, true);
}

async function upload(node, files) {
  if (!files.length) return;
  const names = files.map(({ name }) => name);
  const selected = String(fileWidget(node).value ?? "");
  try {
    const joined = await folderToJoin(selected, names);
    const folder = joined ?? newFolder(names);
    const paths = await Promise.all(files.map((file) => send(file, folder)));
    select(node, mainPath(joined ? [selected, ...paths] : paths));
  } catch (error) {
    app.extensionManager.toast.add({ severity: "error", summary: "The upload failed", detail: error.message });
  }
}

function choose(node) {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true, accept: suffixes.join() });
  input.onchange = () => upload(node, [...input.files]);
  input.click();
}

// A shot or a camera that a node has just saved can be chosen at once, without a refresh.
function offerSavedFiles({ detail }) {
  const files = (detail?.output?.gtl_files ?? []).filter(({ filename }) => hasKnownSuffix(filename));
  for (const node of app.graph.nodes.filter(({ comfyClass }) => comfyClass === NODE)) {
    for (const { filename, subfolder } of files) offer(node, `${subfolder ? `${subfolder}/` : ""}${filename} [output]`);
  }
}

app.registerExtension({
  name: "gtl.camera_upload",
  setup() {
    api.addEventListener("executed", offerSavedFiles);
  },
  beforeRegisterNodeDef(_, definition) {
    if (definition.name === NODE) suffixes = definition.input.required.file[1].gtl_suffixes;
  },
  nodeCreated(node) {
    if (node.comfyClass !== NODE) return;
    const button = node.addWidget("button", "upload camera file", null, () => choose(node), { serialize: false });
    button.serialize = false;
    node.onDragOver = ({ dataTransfer }) => [...(dataTransfer?.items ?? [])].some(({ kind }) => kind === "file");
    node.onDragDrop = ({ dataTransfer }) => {
      const files = [...(dataTransfer?.files ?? [])].filter(({ name }) => hasKnownSuffix(name));
      upload(node, files);
      return files.length > 0;
    };
  },
});
