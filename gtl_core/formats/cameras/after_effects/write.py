"""A shot as an After Effects script, which makes a composition with the camera and a null for each subject."""

import json
from typing import Any

import numpy as np

from ....geometry.poses import euler_degrees
from ....shot.model import Shot
from . import PIXELS_PER_METRE, ROTATION_ORDER, origin

# ExtendScript is an old JavaScript. Properties go by their match names, which are the same in every language.
SCRIPT = """\
// Gen Through the Lens. In After Effects, choose File > Scripts > Run Script File.
(function (shot) {
  var times = [];
  for (var frame = 0; frame < shot.frames; frame++) times.push(frame / shot.fps);

  function setKeys(group, keys) {
    for (var name in keys) {
      if (keys.hasOwnProperty(name)) group.property(name).setValuesAtTimes(times, keys[name]);
    }
  }

  app.beginUndoGroup("Import shot");
  var comp = app.project.items.addComp("Shot", shot.width, shot.height, 1, shot.frames / shot.fps, shot.fps);
  for (var index = 0; index < shot.subjects.length; index++) {
    var subject = comp.layers.addNull();
    subject.name = shot.subjects[index].name;
    subject.threeDLayer = true;
    setKeys(subject.property("ADBE Transform Group"), shot.subjects[index].transform);
  }
  var camera = comp.layers.addCamera("Camera", [0, 0]);
  camera.autoOrient = AutoOrientType.NO_AUTO_ORIENT;
  setKeys(camera.property("ADBE Transform Group"), shot.transform);
  var options = camera.property("ADBE Camera Options Group");
  options.property("ADBE Camera Depth of Field").setValue(shot.depthOfField);
  setKeys(options, shot.lens);
  comp.openInViewer();
  app.endUndoGroup();
})(
"""


def _rounded(values: np.ndarray) -> list[Any]:
    return values.round(6).tolist()


def _transform(matrices: np.ndarray, shot: Shot) -> dict[str, list[Any]]:
    return {
        "ADBE Position": _rounded(matrices[:, :3, 3] * PIXELS_PER_METRE + origin(shot.size)),
        "ADBE Orientation": _rounded(euler_degrees(matrices, ROTATION_ORDER).round(6) % 360),
    }


def _lens(shot: Shot) -> dict[str, list[Any]]:
    zoom = shot.intrinsics[:, 0, 0]
    keys = {"ADBE Camera Zoom": _rounded(zoom)}
    if shot.focus_distance is not None:
        keys["ADBE Camera Focus Distance"] = _rounded(shot.focus_distance * PIXELS_PER_METRE)
    if shot.bokeh_strength is not None:
        diameter = 2 * shot.bokeh_strength * shot.zoom / zoom  # m, of the opening that gives the shot's blur
        keys["ADBE Camera Aperture"] = _rounded(diameter * PIXELS_PER_METRE)
    return keys


def encode(shot: Shot) -> bytes:
    """Names go in as JSON in ASCII, so that none can be read as code."""
    subjects = [
        {"name": box.name or f"subject {number}", "transform": _transform(box.object_to_world, shot)}
        for number, box in enumerate(shot.objects, 1)
    ]
    data = {
        "width": shot.width,
        "height": shot.height,
        "frames": shot.frames,
        "fps": shot.fps,
        "depthOfField": int(shot.has_bokeh),
        "transform": _transform(shot.camera_to_world, shot),
        "lens": _lens(shot),
        "subjects": subjects,
    }
    return f"{SCRIPT}{json.dumps(data)}\n);\n".encode("ascii")
