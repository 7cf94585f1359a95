// The 3D view's own camera. three's OrbitControls listens on the document, which Vue nodes keep pointer events from.
import { Matrix4, PerspectiveCamera, Spherical, Vector3 } from "../vendor/three.mjs";
import { clamp } from "./numbers.mjs";

const FIELD_OF_VIEW = 35; // degrees, vertical
const TANGENT = Math.tan((FIELD_OF_VIEW * Math.PI) / 360);
const POLE = 0.001; // rad

/** three.js has y up and z toward the viewer. This half turn is its own inverse. */
export const FLIP = new Matrix4().makeScale(1, -1, -1);

/** Where the view looks from: [angle down from overhead, angle round from behind], in radians. */
export const ANGLES = { "3D": [1.17, 0.5], Top: [POLE, 0], Side: [Math.PI / 2 - 0.02, Math.PI / 2] };

export class Orbit {
  camera = new PerspectiveCamera(FIELD_OF_VIEW);
  #centre = new Vector3();
  #arm = new Spherical(10, ...ANGLES["3D"]);

  /** Places the camera, and returns the view's matrix as `pictureToWorld` does. */
  update(aspect) {
    const { camera } = this;
    Object.assign(camera, { aspect, near: this.#arm.radius / 200, far: this.#arm.radius * 200 });
    camera.position.setFromSpherical(this.#arm).add(this.#centre);
    camera.lookAt(this.#centre);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    const [x, y] = [TANGENT * aspect, TANGENT];
    const rays = new Matrix4().set(2 * x, 0, -x, 0, 0, -2 * y, y, 0, 0, 0, -1, 0, 0, 0, 0, 1);
    return FLIP.clone().multiply(camera.matrixWorld).multiply(rays);
  }

  /** Distances are shares of the view's height. */
  turn(across, down) {
    this.#arm.theta -= 4 * across;
    this.#arm.phi = clamp(this.#arm.phi - 4 * down, POLE, Math.PI - POLE);
  }

  slide(across, down) {
    const step = new Vector3(-across, down, 0).applyQuaternion(this.camera.quaternion);
    this.#centre.addScaledVector(step, 2 * TANGENT * this.#arm.radius);
  }

  zoom(factor) {
    this.#arm.radius = clamp(this.#arm.radius * factor, 0.05, 1e5);
  }

  /** Backs off until all of these points of the shot's world are in view. */
  frame(points, aspect, [phi, theta] = [this.#arm.phi, this.#arm.theta]) {
    this.#arm.set(1, phi, theta);
    this.update(aspect);
    const toView = this.camera.quaternion.clone().invert();
    const seen = points.map((point) => point.clone().applyMatrix4(FLIP).applyQuaternion(toView));
    const [least, most] = ["min", "max"].map((end) =>
      seen.reduce((bound, point) => bound[end](point), seen[0].clone()),
    );
    const centre = least.add(most).divideScalar(2);
    const needs = ({ x, y, z }) => z + (1.2 * Math.max(Math.abs(x) / aspect, Math.abs(y))) / TANGENT;
    this.#arm.radius = seen.reduce((radius, point) => Math.max(radius, needs(point.sub(centre))), 1);
    this.#centre.copy(centre.applyQuaternion(this.camera.quaternion));
  }
}
