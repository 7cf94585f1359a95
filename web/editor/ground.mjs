// The two things with shaders of their own: the metre grid and the photo's point cloud.
import * as THREE from "../vendor/three.mjs";
import { COLORS } from "./palette.mjs";
import { matrixOf } from "./space.mjs";

const GRID_VERTEX = `
  varying vec2 metres;
  varying vec2 fromCentre;
  void main() {
    fromCentre = 2.0 * position.xz;
    metres = (modelMatrix * vec4(position, 1.0)).xz;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;
const GRID_FRAGMENT = `
  varying vec2 metres;
  varying vec2 fromCentre;
  float lines(float spacing) {
    vec2 perPixel = fwidth(metres) / spacing;
    vec2 pixels = abs(fract(metres / spacing + 0.5) - 0.5) / perPixel;
    vec2 strength = clamp(1.0 - pixels, 0.0, 1.0) * (1.0 - smoothstep(0.05, 0.3, perPixel));
    return max(strength.x, strength.y);
  }
  void main() {
    float fade = 1.0 - smoothstep(0.3, 1.0, length(fromCentre));
    gl_FragColor = vec4(0.62, 0.67, 0.76, fade * max(0.26 * lines(1.0), 0.42 * lines(5.0)));
  }`;

export function metreGrid() {
  const shaders = { vertexShader: GRID_VERTEX, fragmentShader: GRID_FRAGMENT };
  const material = new THREE.ShaderMaterial({
    ...shaders,
    transparent: true,
    depthWrite: false,
    side: THREE.DoubleSide,
  });
  return new THREE.Mesh(new THREE.PlaneGeometry().rotateX(Math.PI / 2), material);
}

// A point is as wide as its pixel was, so near and far surfaces are equally solid. The focal plane leaves a tint.
const CLOUD_VERTEX = `
  attribute vec3 photo;
  uniform float pixelsPerSpacing;
  uniform vec4 depthInLens;
  uniform float focusDistance;
  uniform vec3 focusColor;
  varying vec3 tint;
  void main() {
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    gl_PointSize = clamp(1.9 * pixelsPerSpacing * position.z / gl_Position.w, 1.0, 24.0);
    float miss = abs(dot(depthInLens, vec4(position, 1.0)) - focusDistance);
    float inFocus = focusDistance > 0.0 ? 1.0 - smoothstep(0.004, 0.012, miss / focusDistance) : 0.0;
    tint = mix(photo, focusColor, 0.7 * inFocus);
  }`;
const CLOUD_FRAGMENT = `
  varying vec3 tint;
  void main() { gl_FragColor = vec4(tint, 1.0); }`;

export class Cloud extends THREE.Points {
  #shown = null;

  constructor() {
    const uniforms = {
      pixelsPerSpacing: { value: 1 },
      depthInLens: { value: new THREE.Vector4() },
      focusDistance: { value: 0 },
      focusColor: { value: new THREE.Color(COLORS.focus).convertLinearToSRGB() },
    };
    const shaders = { vertexShader: CLOUD_VERTEX, fragmentShader: CLOUD_FRAGMENT };
    super(new THREE.BufferGeometry(), new THREE.ShaderMaterial({ ...shaders, uniforms }));
    Object.assign(this, { matrixAutoUpdate: false, frustumCulled: false });
  }

  /** `focal` is the view's focal length in pixels. */
  update({ clouds: { latest: cloud, toWorld }, outline, shownFrame: frame }, focal) {
    this.visible = Boolean(toWorld);
    if (!this.visible) return;
    if (cloud !== this.#shown) this.#load(cloud);
    this.matrix.copy(toWorld);
    const toLens = matrixOf(outline.camera.poses[frame]).invert().multiply(this.matrix);
    const { uniforms } = this.material;
    uniforms.pixelsPerSpacing.value = focal * outline.scene.spacing;
    uniforms.depthInLens.value.fromArray(toLens.transpose().elements, 8);
    uniforms.focusDistance.value = outline.focus_distance?.[frame] ?? 0;
  }

  #load(cloud) {
    this.#shown = cloud;
    this.geometry.dispose();
    this.geometry = new THREE.BufferGeometry()
      .setAttribute("position", new THREE.BufferAttribute(cloud.positions, 3))
      .setAttribute("photo", new THREE.BufferAttribute(cloud.colors, 3, true));
  }
}
