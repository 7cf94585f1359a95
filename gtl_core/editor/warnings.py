"""What a plan will not do as asked. The page shows these as the person works, and the node after a run."""

from collections.abc import Sequence

from ..notes import Note
from ..scene.framing import crop_notes
from ..scene.model import Scene
from ..scene.video import VideoScene
from ..shot.chain import warnings_of
from ..shot.model import Shot
from ..shot.plan import Plan
from .targets import drift_notes


def _format_notes(scene: Scene, shot: Shot) -> list[Note]:
    return scene.notes_for(shot) if isinstance(scene, VideoScene) else crop_notes(scene.size, shot.size)


def warnings_by_remedy(plan: Plan, shot: Shot, scene: Scene | None) -> dict[str, Sequence[Note]]:
    """Under the name of the page's button that mends them, or under an empty name."""
    return {
        "keep_first_key": drift_notes(plan, shot, scene),
        "match_scene": [] if scene is None else _format_notes(scene, shot),
        "level_floor": [] if scene is None else scene.attitude_notes(shot),
        "": warnings_of(shot),
    }


def node_warnings(plan: Plan, shot: Shot, scene: Scene | None) -> list[Note]:
    """Without those of the moves, which a later move node may settle. They show where the shot is filmed."""
    of_the_moves = warnings_of(shot)
    everything = warnings_by_remedy(plan, shot, scene).values()
    return [warning for warnings in everything for warning in warnings if warning not in of_the_moves]
