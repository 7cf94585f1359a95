"""The scenes that editors have been given. The page holds a name, and previews are drawn from the very same Scene."""

import uuid
from collections import deque
from weakref import WeakKeyDictionary, WeakValueDictionary

from ...gtl_core import Scene, Shot

RECENT_SCENES = 4  # kept after ComfyUI has dropped them, for the editors in other tabs

_by_name: WeakValueDictionary[str, Scene] = WeakValueDictionary()
_names: WeakKeyDictionary[Scene, str] = WeakKeyDictionary()
# A cached node does not run again, so its scene has to last for as long as ComfyUI keeps the node's shot.
_by_shot: WeakKeyDictionary[Shot, Scene] = WeakKeyDictionary()
_recent: deque[Scene] = deque(maxlen=RECENT_SCENES)


def keep_scene(scene: Scene, shot: Shot) -> str:
    """The scene's name. `shot` is what the editor's node made with it."""
    name = _names.setdefault(scene, uuid.uuid4().hex)
    _by_name[name] = scene
    _by_shot[shot] = scene
    if scene in _recent:
        _recent.remove(scene)
    _recent.append(scene)
    return name


def find_scene(name: str) -> Scene | None:
    """None for a scene that was dropped, or for a name from another machine or from before a restart."""
    return _by_name.get(name)
