"""What is written about the templates and the blueprints: their notes, and their tables in the manual."""

from collections.abc import Iterable, Sequence

from .graph import OLDEST_COMFYUI, Blueprint, Graph, Template


def _version(graph: Graph) -> str:
    return ".".join(map(str, graph.comfyui))


def _caveats(graph: Graph) -> str:
    caveats = [f"It needs ComfyUI {_version(graph)} or later."] if graph.comfyui > OLDEST_COMFYUI else []
    caveats += dict.fromkeys(weights.licence for weights in graph.weights if weights.licence)
    return " ".join(caveats)


def summary(blueprint: Blueprint) -> str:
    """As plain text, which the search for nodes shows."""
    return f"{blueprint.opening} {_caveats(blueprint)}".replace("**", "").strip()


def note(template: Template) -> str:
    steps = "\n".join(f"{number}. {step}" for number, step in enumerate(template.steps, 1))
    untried = " This has not yet run on real weights." * any(blueprint.steps for blueprint in template.blueprints)
    links = "\n".join(f"- `{file.folder}`: [{file.name}]({file.url})" for file in template.weights)
    paragraphs = [f"### {template.heading}", template.opening, steps, *template.tips, _caveats(template) + untried]
    return "\n\n".join(filter(None, map(str.strip, [*paragraphs, links and f"**Models**\n\n{links}"])))


def _table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |\n".replace("  ", " ") for cells in (columns, *rows)]
    return "".join([lines[0], "|---" * len(columns) + "|\n", *lines[1:]])


def tables(templates: Iterable[Template], blueprints: Sequence[Blueprint]) -> list[str]:
    models = [(each.heading, *each.facts, each.steps, _version(each)) for each in blueprints if each.steps]
    return [
        _table(("Template", "For"), [(f"`{each.name}`", *each.facts) for each in templates]),
        _table(("Blueprint", "GB", "Steps, fast/slow", "ComfyUI"), models),
    ]
