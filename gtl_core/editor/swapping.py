"""A plan remembers its photo. On another photo or another scale of depth, it is made to fit again."""

from typing import Any

import cv2
import numpy as np

from ..direction.gauge import Gauge
from ..direction.subject import Place, likely_focus, likely_subject
from ..geometry import lens, poses
from ..notes import Note
from ..scene.framing import sensor_for, size_for
from ..scene.layers.maps import picked
from ..scene.model import Scene
from ..shot.keys import Key
from ..shot.levelling import levelled
from ..shot.moves import Move, RackFocus
from ..shot.plan import Photo, Plan

MOST_UNLIKE = 8  # of a look's 64 bits: scaling a photo, saving it again or painting a mask on it changes fewer
SAME_SCALE = 0.03
NEAR_PERCENTILE = 25


def photo_of(scene: Scene) -> Photo:
    """Its look says whether each of 8 by 8 parts of the picture is brighter than the one to its left."""
    image, depth = (picked(each, (288, 256)) for each in (scene.image, scene.depth.astype(np.float32, copy=False)))
    parts = cv2.resize(image[..., 1].astype(np.float32), (9, 8), interpolation=cv2.INTER_AREA)
    distance = np.percentile(known, NEAR_PERCENTILE) if (known := depth[depth > 0]).size else 1
    return Photo(
        look=np.packbits(np.diff(parts) > 0.5).tobytes().hex(), distance=float(f"{distance:.4g}"), size=scene.size
    )


def _is_another(one: Photo, other: Photo) -> bool:
    return (int(one.look, 16) ^ int(other.look, 16)).bit_count() > MOST_UNLIKE


def _scale(old: Photo, new: Photo) -> float:
    return scale if abs(np.log(scale := new.distance / old.distance)) > SAME_SCALE else 1


def _scaled(plan: Plan, scale: float) -> Plan:
    """The same pictures, of a world this many times as large."""

    def times(values: Any) -> Any:
        return values and tuple(scale * value for value in values)

    def keys(track: list[Key]) -> list[Key]:
        return [key.model_copy(update={"position": times(key.position)}) for key in track]

    def move(old: Move) -> Move:
        changes = {}
        for name, field in old.model_json_schema()["properties"].items():
            if name == "point":
                changes[name] = times(getattr(old, name))
            elif name == "f_stop" or field.get("unit") == "m":
                value = getattr(old, name) * (1 / scale if name == "f_stop" else scale)
                changes[name] = float(np.clip(value, field["minimum"], field["maximum"]))
        return old.model_copy(update=changes)

    subjects = [each.model_copy(update={"size": times(each.size), "keys": keys(each.keys)}) for each in plan.subjects]
    return plan.model_copy(
        update={"camera": keys(plan.camera), "subjects": subjects, "moves": [*map(move, plan.moves)]}
    )


def _aimed_again(plan: Plan, scene: Scene) -> list[Move]:
    """As the Director aims: at a likely subject, and a focus pull where it shows most."""
    plate = scene.plate(scene.shot(plan.model_copy(update={"moves": []})))
    inverse = Gauge(plate).inverse

    def inverse_at(place: Place) -> float:
        return float(inverse[int(place[1] * inverse.shape[0]), int(place[0] * inverse.shape[1])])

    def point_at(place: Place) -> tuple[float, ...]:
        point = lens.unproject(plate.intrinsics, np.multiply(place, plate.size), 1 / inverse_at(place))
        return tuple(poses.transform(plate.camera_to_world, point).round(4).tolist())

    at = likely_subject(scene.image, inverse)
    subject, focus = point_at(at), point_at(likely_focus(scene.image, inverse, inverse_at(at)))
    return [
        move.model_copy(update={"point": focus if isinstance(move, RackFocus) else subject})
        if getattr(move, "point", None)
        else move
        for move in plan.moves
    ]


def shaped_for(plan: Plan, scene: Scene) -> dict[str, float]:
    """The plan's fields for the picture's shape, at about the plan's area."""
    width, height = size_for(scene.size, (plan.width, plan.height))
    sensor = sensor_for((width, height), plan.sensor_width * max(1, plan.height / plan.width))
    return {"width": width, "height": height, "sensor_width": sensor}


def on_photo(plan: Plan, scene: Scene) -> Plan:
    """`plan` has its format already."""
    old, new = plan.photo, photo_of(scene)
    if old is not None:
        if (scale := _scale(old, new)) != 1:
            plan = _scaled(plan, scale)
        elif not _is_another(old, new):
            return plan
        if _is_another(old, new):
            if old.size and size_for(old.size, size := (plan.width, plan.height)) == size:  # it had the photo's shape
                plan = plan.model_copy(update=shaped_for(plan, scene))
            if scene.source is None:
                still = plan.model_copy(update={"camera": [], "moves": [], "subjects": []})
                plan = levelled(plan, scene.attitude_for(still.bake(scene.lens_at(plan.width, plan.height))) or (0, 0))
            subjects = [each.model_copy(update={"silhouette": each.silhouette and ""}) for each in plan.subjects]
            plan = plan.model_copy(update={"subjects": subjects, "moves": _aimed_again(plan, scene)})
    return plan.model_copy(update={"photo": new})


def swap_notes(written: Plan, staged: Plan) -> list[Note]:
    if (old := written.photo) is None or (new := staged.photo) is None:
        return []
    changes = [] if (scale := _scale(old, new)) == 1 else [f"All lengths are {scale:.2g} times what they were."]
    if not _is_another(old, new):
        return [Note(f"The depth has another scale. {change}") for change in changes]
    if any(getattr(move, "point", None) for move in written.moves):
        changes.append("Targets are on its likely subject.")
    changes += [f"Pick {each.name!r} in it again." for each in written.subjects if each.silhouette]
    return [Note(" ".join(["This is another picture, and the shot starts at its tilt.", *changes]))]
