// Keeping things where the person put them: targets and subjects on the photo, and subjects on the floor.
import { Object3D, Vector3 } from "../vendor/three.mjs";
import { rounded } from "./numbers.mjs";

const RADIANS = Math.PI / 180;

export const homeKey = () => ({ time: 0, position: [0, 0, 0], rotation: [0, 0, 0], ease: false });

const firstKey = (plan) => plan.camera[0] ?? homeKey();
const listed = (vector) => vector.toArray().map((value) => rounded(value));

function keyToWorld({ position, rotation: [pan, tilt, roll] }) {
  const object = new Object3D();
  object.position.fromArray(position);
  object.rotation.set(tilt * RADIANS, pan * RADIANS, roll * RADIANS, "YXZ");
  object.updateMatrix();
  return object.matrix;
}

// The photo is what frame 0 sees. With no lens of its own, it spreads as wide as the shot's lens and crop make it.
function photoToWorld(plan, scene) {
  const toWorld = keyToWorld(firstKey(plan));
  if (!scene || scene.has_lens) return toWorld;
  const cover = Math.max(plan.width / scene.size[0], plan.height / scene.size[1]);
  const spread = (cover * plan.sensor_width) / (plan.focal_length * plan.width);
  return toWorld.scale(new Vector3(spread, spread, 1));
}

/** From a subject's centre to the middle of its underside. */
const toFoot = (key, height) => new Vector3(0, 1, 0).transformDirection(keyToWorld(key)).multiplyScalar(height / 2);

/** Where an edit of `earlier` into `plan` has moved the photo, takes picked points and subjects along, upright. */
export function followPhoto(earlier, plan, scene) {
  const [from, to] = [photoToWorld(earlier, scene), photoToWorld(plan, scene)];
  if (from.equals(to)) return;
  const change = to.multiply(from.invert());
  const pan = firstKey(plan).rotation[0] - firstKey(earlier).rotation[0];
  for (const move of plan.moves) {
    if (move.point) move.point = listed(new Vector3(...move.point).applyMatrix4(change));
  }
  for (const { keys, size } of plan.subjects) {
    for (const key of keys) {
      const foot = new Vector3(...key.position).add(toFoot(key, size[1])).applyMatrix4(change);
      key.rotation[0] = rounded(key.rotation[0] + pan);
      key.position = listed(foot.sub(toFoot(key, size[1])));
    }
  }
}

/** Turns the first camera key to this tilt and roll. The other keys go on framing what they framed in the photo. */
export function turnCamera({ camera }, [tilt, roll]) {
  if (!camera.length) camera.push(homeKey());
  const [first] = camera;
  const turned = { ...first, rotation: [first.rotation[0], tilt, roll] };
  const change = keyToWorld(turned).multiply(keyToWorld(first).invert());
  const addedRoll = roll - first.rotation[2];
  for (const key of camera) {
    const toWorld = change.clone().multiply(keyToWorld(key));
    const { x, y, z } = new Vector3(0, 0, 1).transformDirection(toWorld);
    const bearing = Math.atan2(x, z) / RADIANS;
    const wholeTurns = Math.round((key.rotation[0] - bearing) / 360);
    const angles = [bearing + 360 * wholeTurns, Math.asin(-y) / RADIANS, key.rotation[2] + addedRoll];
    key.rotation = angles.map((degrees) => rounded(degrees, 2));
    key.position = listed(new Vector3().setFromMatrixPosition(toWorld));
  }
}

/** Keys hold a box's centre, so each moves to leave the underside where it was. */
export function resizeSubject(subject, size) {
  const growth = size[1] - subject.size[1];
  for (const key of subject.keys) key.position = listed(new Vector3(...key.position).sub(toFoot(key, growth)));
  subject.size = size;
}
