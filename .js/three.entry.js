// The parts of three.js that the editor uses. `npm run bundle` turns this into web/vendor/three.mjs.
// It renames three's global, or this copy and ComfyUI's own would warn of each other.
export {
  Box3,
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  Group,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  Object3D,
  PerspectiveCamera,
  PlaneGeometry,
  Points,
  Ray,
  Scene,
  ShaderMaterial,
  Spherical,
  Vector3,
  Vector4,
  WebGLRenderer,
} from "three";
export { TransformControls } from "three/addons/controls/TransformControls.js";
export { LineMaterial } from "three/addons/lines/LineMaterial.js";
export { LineSegments2 } from "three/addons/lines/LineSegments2.js";
export { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
