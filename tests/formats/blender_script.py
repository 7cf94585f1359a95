"""Runs in a Python that has Blender's `bpy`, and nothing of this pack. `test_blender.py` starts it."""

import json
import sys
from pathlib import Path

import bpy

FOLDER = Path(sys.argv[1])
SETTINGS = json.loads(sys.argv[2])


def empty_scene():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.resolution_x, scene.render.resolution_y = SETTINGS["size"]
    scene.render.fps = SETTINGS["fps"]
    return scene


def render(name, importer):
    scene = empty_scene()
    importer(filepath=str(FOLDER / "passes" / name))
    scene.camera = next(item for item in scene.objects if item.type == "CAMERA")
    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.max_bounces, scene.cycles.filter_width = 1, 0, 0.01
    scene.cycles.use_denoising, scene.render.film_transparent, scene.render.dither_intensity = False, True, 0
    scene.view_settings.view_transform = "Standard"
    for material in bpy.data.materials:
        material.cycles.emission_sampling = "NONE"  # or each triangle is prepared as a lamp
    for frame in SETTINGS["frames"]:
        scene.frame_set(frame)
        scene.render.filepath = str(FOLDER / f"{name}.{frame}.png")
        bpy.ops.render.render(write_still=True)


def export_crane():
    """A zooming camera with lens shift and a focus pull, on a turning rig, and a moving box."""
    scene = empty_scene()
    scene.frame_start, scene.frame_end = 1, 13
    lens = bpy.data.cameras.new("Camera")
    lens.shift_x, lens.shift_y, lens.dof.use_dof, lens.dof.aperture_fstop = 0.05, -0.03, True, 2.8
    rig, camera = bpy.data.objects.new("Rig", None), bpy.data.objects.new("Camera", lens)
    for item in (rig, camera):
        scene.collection.objects.link(item)
    camera.parent, scene.camera = rig, camera
    bpy.ops.mesh.primitive_cube_add(size=1)
    actor = bpy.context.object
    actor.name, actor.scale = "Actor", (0.5, 0.3, 1.8)
    for frame, t in ((1, 0), (13, 1)):
        for owner, name, value in (
            (rig, "location", (t, 0, 0.2)),
            (rig, "rotation_euler", (0, 0, 0.9 * t)),
            (camera, "location", (0, t - 5, 1.5)),
            (camera, "rotation_euler", (1.4 + 0.1 * t, 0.05 * t, 0)),
            (lens, "lens", 24 + 48 * t),
            (lens.dof, "focus_distance", 5 - 2 * t),
            (actor, "location", (2 * t, 1, 0.9)),
        ):
            setattr(owner, name, value)
            owner.keyframe_insert(name, frame=frame)

    from bpy_extras.object_utils import world_to_camera_view

    truth = []
    for frame in range(13, 0, -1):
        scene.frame_set(frame)
        seen = world_to_camera_view(scene, camera, actor.location)
        pose = [list(row) for row in camera.matrix_world]
        truth.insert(0, {"pose": pose, "actor": list(seen)[:2], "focus": lens.dof.focus_distance})
    (FOLDER / "truth.json").write_text(json.dumps(truth))
    bpy.ops.wm.usd_export(filepath=str(FOLDER / "crane.usdc"), export_animation=True)
    bpy.ops.wm.usd_export(filepath=str(FOLDER / "crane.usdz"), export_animation=True)
    centimetres = {"convert_orientation": True, "convert_scene_units": "CENTIMETERS"}
    bpy.ops.wm.usd_export(filepath=str(FOLDER / "crane_cm_y_up.usda"), export_animation=True, **centimetres)
    bpy.ops.export_scene.fbx(filepath=str(FOLDER / "crane_all_actions.fbx"), bake_anim_simplify_factor=0)
    one_take = {"bake_anim_use_all_actions": False, "bake_anim_use_nla_strips": False, "bake_anim_simplify_factor": 0}
    bpy.ops.export_scene.fbx(filepath=str(FOLDER / "crane.fbx"), **one_take)


assert bpy.app.build_options.usd
export_crane()
render("scene.usdc", bpy.ops.wm.usd_import)
render("scene.glb", bpy.ops.import_scene.gltf)
