// The outline's numbers as three.js matrices, all in the shot's own axes: x right, y down, z forward.
import { Box3, Matrix4, Ray, Vector3 } from "../vendor/three.mjs";

const PICK_RADIUS = 0.012; // of a view's width
const UNIT_BOX = new Box3(new Vector3().setScalar(-0.5), new Vector3().setScalar(0.5));
const SILHOUETTE_UNITS = 10_000;

/** From the top three rows. */
export const matrixOf = (rows) => new Matrix4().set(...rows, 0, 0, 0, 1);

export const positionOf = (rows) => new Vector3(rows[3], rows[7], rows[11]);

/** What a track's keys are measured from in a frame: the world, unless the track is a video's new camera. */
export const keyOrigin = (track, frame) => (track?.origins?.[frame] ? matrixOf(track.origins[frame]) : new Matrix4());

/** Takes depth * (x, y, 1), with x and y as shares of the picture's sides, to the world. */
export function pictureToWorld({ camera, intrinsics, width, height }, frame) {
  const [fx, fy, cx, cy] = intrinsics[frame];
  return matrixOf(camera.poses[frame]).multiply(
    matrixOf([width / fx, 0, -cx / fx, 0, 0, height / fy, -cy / fy, 0, 0, 0, 1, 0]),
  );
}

const corner = (number) => [4, 2, 1].map((bit) => (number & bit ? 0.5 : -0.5));

/** The ends of a unit box's twelve edges. */
export const BOX_EDGES = [4, 2, 1].flatMap((bit) =>
  [0, 1, 2, 3, 4, 5, 6, 7].flatMap((number) => (number & bit ? [] : [corner(number), corner(number | bit)])),
);

/** The corners of its six faces, each in order around it. */
export const BOX_FACES = [0, 1, 2].flatMap((axis) => {
  const [own, one, other] = [0, 1, 2].map((turn) => 1 << ((axis + turn) % 3));
  return [0, own].map((side) => [0, one, one | other, other].map((bits) => corner(side | bits)));
});

export const boxToWorld = ({ poses, size }, frame) => matrixOf(poses[frame]).scale(new Vector3(...size));

/** The plan's subject whose box a view shows at a place, as { index, point }. Of several, it is the smallest. */
export function subjectAt({ outline, plan, shownFrame: frame }, viewToWorld, [x, y]) {
  const ray = new Ray(new Vector3(), new Vector3(x, y, 1)).applyMatrix4(viewToWorld);
  const hits = outline.subjects.flatMap((subject, index) => {
    const toWorld = boxToWorld(subject, frame);
    const hit = ray.clone().applyMatrix4(toWorld.clone().invert()).intersectBox(UNIT_BOX, new Vector3());
    const there = hit && subject.present[frame] && plan?.subjects[index];
    return there ? { index, point: hit.applyMatrix4(toWorld), volume: toWorld.determinant() } : [];
  });
  return hits.sort((one, other) => one.volume - other.volume)[0];
}

/** The ends of a silhouette's edges in its subject's own frame, as a flat card through the box's centre. */
export function silhouetteEdges({ silhouette, poses: [start] }, scene) {
  const photoToWorld = matrixOf(scene.to_world);
  const depth = positionOf(start).applyMatrix4(photoToWorld.clone().invert()).z;
  const toSubject = matrixOf(start).invert().multiply(photoToWorld);
  const placed = (pair) => new Vector3(...pair.split(" ").map((units) => units / SILHOUETTE_UNITS), 1);
  return silhouette.split("Z").flatMap((ring) => {
    const pairs = ring.match(/\d+ \d+/g) ?? [];
    const points = pairs.map((pair) => placed(pair).multiplyScalar(depth).applyMatrix4(toSubject).toArray());
    return points.flatMap((point, i) => [points.at(i - 1), point]);
  });
}

function pickInCloud({ clouds: { latest: cloud, toWorld } }, worldToPicture, [x, y], aspect) {
  if (!toWorld) return null;
  const toPicture = worldToPicture.clone().multiply(toWorld);
  const point = new Vector3();
  let best = { score: Infinity };
  for (let offset = 0; offset < cloud.positions.length; offset += 3) {
    point.fromArray(cloud.positions, offset).applyMatrix4(toPicture);
    const miss = Math.hypot(point.x / point.z - x, (point.y / point.z - y) / aspect) / PICK_RADIUS;
    // The closest to the pointer, unless another is clearly in front of it.
    const score = point.z * (1 + miss / 4);
    if (point.z > 0 && miss < 1 && score < best.score) best = { score, offset };
  }
  return best.offset === undefined ? null : point.fromArray(cloud.positions, best.offset).applyMatrix4(toWorld);
}

/** The point of the cloud at a place in a view, or else of the floor, or null. The view is as `pictureToWorld`'s. */
export function pickPoint(store, viewToWorld, [x, y], aspect, floor) {
  const found = pickInCloud(store, viewToWorld.clone().invert(), [x, y], aspect);
  if (found) return found.toArray();
  const eye = new Vector3().applyMatrix4(viewToWorld);
  const ray = new Vector3(x, y, 1).applyMatrix4(viewToWorld).sub(eye);
  const depth = (floor - eye.y) / ray.y;
  return depth > 0 && depth < 1000 ? eye.addScaledVector(ray, depth).toArray() : null;
}
