// One WebGL context for all editors, since a browser drops the oldest past about sixteen. Each copies its picture out.
import { WebGLRenderer } from "../vendor/three.mjs";
import { COLORS } from "./palette.mjs";

let renderer; // null once WebGL has been refused

/** Hears "restored" when a lost context is back. */
export const glEvents = new EventTarget();

function start() {
  try {
    const started = new WebGLRenderer({ antialias: true });
    started.setClearColor(COLORS.stage);
    started.domElement.addEventListener("webglcontextrestored", () => {
      started.setClearColor(COLORS.stage);
      glEvents.dispatchEvent(new Event("restored"));
    });
    return started;
  } catch {
    return null;
  }
}

/** Draws into a canvas's 2D context, which is in CSS pixels. False if this browser has no WebGL 2. */
export function paint(context, scene, camera) {
  if (renderer === undefined) renderer = start();
  if (!renderer) return false;
  const { width, height, clientWidth, clientHeight } = context.canvas;
  if (renderer.domElement.width !== width || renderer.domElement.height !== height) {
    renderer.setDrawingBufferSize(width, height, 1);
  }
  renderer.render(scene, camera);
  context.drawImage(renderer.domElement, 0, 0, clientWidth, clientHeight);
  return true;
}
