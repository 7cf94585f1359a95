"""How a shot's size, length and rate suit the model families and the photo."""

import math

from ..profiles import PROFILES, WAN, ModelProfile, native_formats
from ..scene.model import Scene
from ..scene.video import VideoScene
from ..shot.model import Shot


def _takes(profile: ModelProfile, shot: Shot) -> bool:
    fits = profile.size_near(*shot.size) == shot.size and profile.frames_from(shot.frames) == shot.frames
    return fits and profile.fps == shot.fps


def likely_families(shot: Shot) -> list[ModelProfile]:
    """A shot names no model, so these are the families that its format suits best."""
    at_its_rate = [profile for profile in PROFILES.values() if profile.fps == shot.fps]
    taking = [profile for profile in at_its_rate if _takes(profile, shot)]
    at_its_size = {native.model for native in native_formats().values() if (native.width, native.height) == shot.size}
    native = [profile for profile in at_its_rate if profile.name in at_its_size]
    return native or taking or at_its_rate or list(PROFILES.values())


def summary(shot: Shot) -> str:
    titles = [profile.title for profile in PROFILES.values() if _takes(profile, shot)]
    if not titles:
        return "No model takes exactly this size, length and rate, so the shot will be refitted."
    return f"Taken as it is by {', '.join(titles)}."


def matching(shot: Shot, scene: Scene) -> dict[str, float]:
    """The plan's fields for a photo's shape at about the shot's area, and for a video's length and rate too."""
    families = likely_families(shot)
    strictest = WAN if WAN in families else max(families, key=lambda profile: profile.size_multiple)
    scale = math.sqrt(math.prod(shot.size) / math.prod(scene.size))
    width, height = strictest.size_near(scale * scene.size[0], scale * scene.size[1])
    if not isinstance(scene, VideoScene):
        return {"width": width, "height": height}
    source = scene.recording.source
    return {"width": width, "height": height, "frames": source.frames, "fps": source.fps}
