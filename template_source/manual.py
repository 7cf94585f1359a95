"""What is written about the templates: the note in each, and their table in the manual."""

from collections.abc import Iterable

from .template import OLDEST_COMFYUI, Template

COLUMNS = ("Template", "For", "Model", "Download", "Steps, fast and slow", "ComfyUI")


def _version(template: Template) -> str:
    return ".".join(map(str, template.comfyui))


def note(template: Template) -> str:
    needs = f" **It needs ComfyUI {_version(template)} or later.**" if template.comfyui > OLDEST_COMFYUI else ""
    steps = "\n".join(f"{number}. {step}" for number, step in enumerate(template.steps, 1))
    caveats = [weights.licence for weights in template.weights if weights.licence]
    caveats += ["This has not yet run on real weights."] if template.sampling_steps else []
    paragraphs = [f"## {template.heading}", template.opening + needs, steps, *template.tips, " ".join(caveats)]
    if template.weights:
        links = "\n".join(f"- `{file.folder}`: [{file.name}]({file.url})" for file in template.weights)
        paragraphs += ["### Models", "Put each in the named folder under `models`.", links]
    return "\n\n".join(filter(None, paragraphs))


def table(templates: Iterable[Template]) -> str:
    def row(template: Template) -> tuple[str, ...]:
        about = template.description
        facts = (about.purpose, about.model, about.download, template.sampling_steps, _version(template))
        return (f"`{template.name}`", *facts)

    lines = [f"| {' | '.join(cells)} |\n".replace("  ", " ") for cells in (COLUMNS, *map(row, templates))]
    return "".join([lines[0], "|---" * len(COLUMNS) + "|\n", *lines[1:]])
