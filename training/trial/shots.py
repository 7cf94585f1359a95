"""The standard shots, and the graph that films and scores one through a route."""

from copy import deepcopy
from dataclasses import dataclass

from .graph import SEED_NAMES, Graph, Link
from .report import TrialSettings

# The ids of the nodes that a trial adds, whose outputs it reads.
TAKE, SHOT, SCORE, PLOT = "take", "shot", "score", "plot"
READINGS = ("rotation_error", "translation_error", "verdict", "obeyed")  # named after GTL Score Shot's outputs


@dataclass(frozen=True)
class StandardShot:
    description: str
    move: str  # the kind of node
    degrees: float = 0
    share_of_distance: float = 0  # of the way to the subject, since photos differ in scale
    has_target: bool = False


SHOTS = {
    "orbit": StandardShot("An orbit of 20° to the right", "GTLOrbit", degrees=20, has_target=True),
    "push-in": StandardShot("A push-in, a quarter of the way to the subject", "GTLDolly", share_of_distance=0.25),
    "pan": StandardShot("A pan of 15° to the left", "GTLPan", degrees=-15),
}


def trial_graph(route: Graph, shot: StandardShot, photo: str, prefix: str, settings: TrialSettings) -> Graph:
    """`photo` is the uploaded file's name, and `prefix` is where ComfyUI saves the take."""
    graph = Graph(deepcopy(route.nodes), route.catalogue)
    _apply(graph, photo, settings)
    filmed = _as_filmed(graph, _direct(graph, shot, settings.subject))

    (save,) = graph.find("SaveVideo")
    graph.add(TAKE, "SaveVideo", **graph.inputs(save) | {"filename_prefix": prefix})
    graph.add(SHOT, "GTLSaveShot", shot=filmed, filename_prefix=prefix)
    # Through Save Video, so that a take which cannot be scored is saved first.
    graph.add(SCORE, "GTLScoreShot", video=[TAKE, 0], takes=1, shot=filmed, scene=[*graph.find("GTLScene"), 0])
    graph.add(PLOT, "PreviewImage", images=[SCORE, 0])
    for name in READINGS:
        graph.add(name, "PreviewAny", source=[SCORE, graph.catalogue["GTLScoreShot"]["output_name"].index(name)])
    graph.keep_only([TAKE, SHOT, PLOT, *READINGS])
    return graph


def _apply(graph: Graph, photo: str, settings: TrialSettings) -> None:
    """Sets what a person would: the photo, the prompt, the seed and the Fast switch."""
    size = {"width": settings.width, "height": settings.height, "frames": settings.frames}
    shape = {"shape": "as set"} if settings.width or settings.height else {}
    changes = {
        "LoadImage": {"image": photo},
        "PrimitiveStringMultiline": {"value": settings.prompt},
        "PrimitiveBoolean": {"value": not settings.slow},
        "GTLShot": {name: value for name, value in size.items() if value} | shape,
    }
    for node in graph.nodes.values():
        node["inputs"] |= changes.get(node["class_type"], {})
        node["inputs"] |= {name: settings.seed for name in SEED_NAMES if name in node["inputs"]}


def _direct(graph: Graph, shot: StandardShot, subject: tuple[float, float]) -> Link:
    """Puts the move between GTL Shot and everything that used it."""
    still, scene = [*graph.find("GTLShot"), 0], [*graph.find("GTLScene"), 0]
    consumers = graph.consumers(still)
    point = graph.add("subject", "GTLPickPoint", scene=scene, shot=still, x=subject[0], y=subject[1])
    inputs: dict[str, object] = {"point": point} if shot.has_target else {}
    if shot.share_of_distance:
        distance = {"values.a": ["subject", 1]}
        inputs["metres"] = graph.add(
            "travel", "ComfyMathExpression", expression=f"a * {shot.share_of_distance}", **distance
        )
    else:
        inputs["degrees"] = shot.degrees
    moved = graph.add("move", shot.move, shot=still, **inputs)
    for key, name in consumers:
        graph.inputs(key)[name] = moved
    return moved


def _as_filmed(graph: Graph, shot: Link) -> Link:
    """The shot once the route has fitted it to its model."""
    for key, _ in graph.consumers(shot):
        if "GTL_SHOT" in graph.output_types(key):
            return _as_filmed(graph, [key, graph.output_types(key).index("GTL_SHOT")])
    return shot
