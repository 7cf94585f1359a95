"""Reads an FBX file with ufbx, in a process of its own, since that library crashes when its objects are freed.

It runs as a script and imports nothing of the pack. A request comes as JSON on standard input, and the reply goes
as JSON to standard output. Lengths are in metres, y is up, and cameras look down -z.
"""

import gc
import json
import os
import sys
from pathlib import Path
from typing import Any

import ufbx

SUBJECT = "gtl_subject"
LENS_PROPERTIES = ("FocalLength", "FieldOfView", "FieldOfViewX", "FilmOffsetX", "FilmOffsetY", "FocusDistance", "Roll")
UNSET_PICTURE = (320, 200)  # FBX's default, which exporters that know no picture size leave in place
INCH = 25.4  # mm
_KEPT: list[Any] = []


def kept(value: Any) -> Any:
    """Every object that ufbx hands out must pass through here, so that it is never freed."""
    _KEPT.append(value)
    return value


def items(values: Any) -> list[Any]:
    kept(values)
    return [kept(values[index]) for index in range(len(values))]


def load(path: str) -> Any:
    axis = ufbx.CoordinateAxis
    axes = ufbx.CoordinateAxes(axis.POSITIVE_X, axis.POSITIVE_Y, axis.POSITIVE_Z)
    scene = ufbx.load_memory(
        kept(Path(path).read_bytes()),
        target_axes=axes,
        target_unit_meters=1.0,
        target_camera_axes=axes,
        inherit_mode_handling=ufbx.InheritModeHandling.HELPER_NODES,  # so that a world matrix is a plain product
        ignore_embedded=True,
        node_depth_limit=256,
    )
    return kept(scene)


def number(element: Any, name: str) -> float:
    found = kept(ufbx.find_prop(kept(element.props), name))
    return found.value_vec4.x if found else 0.0


def has_picture(camera: Any) -> bool:
    """Whether the picture has a shape of its own. Otherwise it is the whole film back."""
    stated = number(camera, "AspectWidth"), number(camera, "AspectHeight")
    return stated != UNSET_PICTURE or min(camera.film_size_inch) <= 0


def half_view(camera: Any) -> tuple[float, float]:
    (across, down), (width, height) = camera.field_of_view_tan, camera.film_size_inch
    if has_picture(camera) or camera.aperture_mode == ufbx.ApertureMode.HORIZONTAL_AND_VERTICAL:
        return across, down
    if camera.aperture_mode == ufbx.ApertureMode.VERTICAL:
        across = down * width / height
    elif camera.aperture_mode == ufbx.ApertureMode.FOCAL_LENGTH:
        across = width * INCH / 2 / camera.focal_length_mm
    return across, across * height / width


def describe_camera(camera: Any) -> dict[str, Any]:
    return {
        "id": camera.element_id,
        "perspective": camera.projection_mode == ufbx.ProjectionMode.PERSPECTIVE,
        "aperture_mode": ufbx.ApertureMode(camera.aperture_mode).name,
        "half_view": half_view(camera),
        "film_inches": (camera.aperture_size_inch if has_picture(camera) else camera.film_size_inch).x,
        "has_focus": bool(number(camera, "UseDepthOfField")),
        "properties": {name: number(camera, name) for name in LENS_PROPERTIES},
    }


def describe_node(node: Any, targets: dict[int, int], constrained: set[int]) -> dict[str, Any]:
    parent, camera = kept(node.parent), kept(node.camera)
    return {
        "id": node.element_id,
        "name": node.name,
        "parent": parent.element_id if parent else None,
        "camera": describe_camera(camera) if camera else None,
        "has_mesh": bool(kept(node.mesh)),
        "is_marked": bool(number(node, SUBJECT)),
        "target": targets.get(node.element_id),
        "is_constrained": node.element_id in constrained,
    }


def describe_stack(stack: Any) -> dict[str, Any]:
    """For each element that the stack drives: its first and last key in seconds, and whether it changes."""
    driven: dict[int, tuple[float, float, bool]] = {}
    for layer in items(stack.layers):
        for prop in items(layer.anim_props):
            element = kept(prop.element).element_id
            for curve in filter(None, items(kept(prop.anim_value).curves)):
                first, last, changes = driven.get(element, (curve.min_time, curve.max_time, False))
                changes = changes or curve.max_value - curve.min_value > 1e-4
                driven[element] = (min(first, curve.min_time), max(last, curve.max_time), changes)
    return {"name": stack.name, "begin": stack.time_begin, "end": stack.time_end, "driven": driven}


def describe(scene: Any) -> dict[str, Any]:
    settings = kept(scene.settings)
    links = items(scene.connections_dst)
    aims = [link for link in links if link.dst_prop == "LookAtProperty"]
    targets = {kept(link.dst).element_id: kept(link.src).element_id for link in aims}
    constrained = {node.element_id for rule in items(scene.constraints) if rule.active and (node := kept(rule.node))}
    return {
        "fps": settings.frames_per_second,
        "unit": settings.original_unit_meters,
        "from_blender": kept(scene.metadata).exporter in (ufbx.Exporter.BLENDER_BINARY, ufbx.Exporter.BLENDER_ASCII),
        "nodes": [describe_node(node, targets, constrained) for node in items(scene.nodes)],
        "stacks": [describe_stack(stack) for stack in items(scene.anim_stacks)],
    }


def mesh_bounds(node: Any) -> list[list[float]]:
    """The lowest and the highest corner of a node's mesh, in the mesh's own space."""
    columns = list(zip(*kept(kept(node.mesh).vertices), strict=True)) or [(0.0,)] * 3
    return [[min(column) for column in columns], [max(column) for column in columns]]


def sample_lens(stack: Any, camera: int, times: list[float]) -> dict[str, list[float]]:
    """From the curves, the lowest layer's first. ufbx's own `evaluate_prop_flags` returns freed memory."""
    lens: dict[str, list[float]] = {}
    for layer in items(stack.layers):
        for prop in items(layer.anim_props):
            if prop.prop_name in LENS_PROPERTIES and kept(prop.element).element_id == camera:
                value = kept(prop.anim_value)
                lens.setdefault(prop.prop_name, [ufbx.evaluate_anim_value_real(value, time) for time in times])
    return lens


def sample(scene: Any, request: dict[str, Any]) -> dict[str, Any]:
    """`request["stacks"]` gives the stack that drives each element that is wanted, or None for one at rest."""
    times, stacks = request["times"], items(scene.anim_stacks)
    nodes = {node.element_id: node for node in items(scene.nodes)}
    transforms, lens = {}, {}
    for element, stack in request["stacks"]:
        anim = None if stack is None else kept(stacks[stack].anim)
        if node := nodes.get(element):
            placed = [ufbx.evaluate_transform(anim, node, time) for time in times] if anim else [node.local_transform]
            transforms[element] = placed
        elif stack is not None:
            lens = sample_lens(stacks[stack], element, times)
    meshes = {mesh: (mesh_bounds(nodes[mesh]), nodes[mesh].geometry_transform) for mesh in request["meshes"]}
    return {"transforms": transforms, "lens": lens, "meshes": meshes}


def main() -> None:
    gc.disable()
    request = json.load(sys.stdin)
    try:
        scene = load(request["path"])
        reply = sample(scene, request) if "times" in request else describe(scene)
    except Exception as error:  # ufbx has a class for each of its errors
        reply = {"error": str(kept(error)) or type(error).__name__}
    print(json.dumps(reply), flush=True)
    os._exit(0)  # an orderly exit would free the objects


if __name__ == "__main__":
    main()
