"""Pages that open from disk. In HTML every value is escaped, since captions and file names come from anywhere."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, select_autoescape

from gtl_core.files import write_text


def write_page(template: str, path: Path, **values: object) -> None:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")), autoescape=select_autoescape()
    )
    write_text(path, templates.get_template(template).render(values))
