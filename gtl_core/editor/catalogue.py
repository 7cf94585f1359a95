"""All that the page's menus and forms are built from, so that a new move or preset needs no JavaScript."""

from typing import Any, get_args

from .. import limits
from ..direction.presets import PRESETS, Preset
from ..geometry import lens
from ..profiles import native_formats
from ..shot.moves import AnyMove
from ..shot.plan import SUBJECT_SIZES
from .draft import MAX_FRAMES


def _group(preset: Preset) -> str:
    return "for a clip" if preset.for_clips else "sized for this picture" if preset.alone else "with a model"


def catalogue() -> dict[str, Any]:
    moves = {}
    for move in get_args(get_args(AnyMove)[0]):
        schema = move.model_json_schema()
        kind = schema["properties"].pop("kind")["default"]
        moves[kind] = {"about": schema["description"], "department": move.department, "fields": schema["properties"]}
    return {
        "moves": moves,
        "presets": {name: {"about": each.description, "group": _group(each)} for name, each in PRESETS.items()},
        "sensors": lens.SENSOR_WIDTHS,
        "subjects": SUBJECT_SIZES,
        "formats": {
            label: {name: getattr(native, name) for name in ("width", "height", "frames", "fps")}
            for label, native in native_formats().items()
        },
        "limits": {"frames": MAX_FRAMES, "side": limits.MAX_SIDE},
    }
