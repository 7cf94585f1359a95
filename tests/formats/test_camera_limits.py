"""Small files that unfold without end, and a temporary folder with no room."""

import io
import sys
import tempfile
import zipfile

import numpy as np
import psutil
import pytest

from gtl_core import InputError, Shot, save_camera
from gtl_core.formats import extras
from gtl_core.formats.cameras import child
from gtl_core.formats.spool import Spool
from gtl_core.host import Cancelled, Host, hosted_by

resource = pytest.importorskip("resource")
needs_usd = pytest.mark.skipif(not extras.is_installed("pxr"), reason="usd-core is not installed")

HEAD = '#usda 1.0\ndef Camera "Lens" {\n}\n'


def doubling(arc, levels=30):
    """Each prim has two children, and each child is the whole of the prim before."""
    children = 'def "a" ({0}) {{\n}}\ndef "b" ({0}) {{\n}}'
    prims = (f'def "p{n + 1}" {{\n{children.format(arc.format(f"</p{n}>"))}\n}}\n' for n in range(levels))
    return HEAD + 'def "p0" {\n}\n' + "".join(prims)


def in_variants(text):
    chosen = '(variants = { string v = "x" }\nprepend variantSets = "v") {\nvariantSet "v" = {\n"x" {\ndef "a"'
    return text.replace('{\ndef "a"', chosen).replace('}\n}\ndef "p', '}\n}\n}\n}\ndef "p') + "}\n}\n"


def packaged(text):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("a.usda", text)
    return file.getvalue()


def sublayers(folder):
    (folder / "0.usda").write_text(HEAD)
    for n in range(40):
        for name in (f"{n}a", f"{n}b"):
            (folder / f"{name}.usda").write_text(f"#usda 1.0\n(subLayers = [@{n}.usda@])\n")
        (top := folder / f"{n + 1}.usda").write_text(f"#usda 1.0\n(subLayers = [@{n}a.usda@, @{n}b.usda@])\n")
    return top.read_text()


ENDLESS = {
    "references": lambda _: doubling("references = {}"),
    "payloads": lambda _: doubling("payload = {}"),
    "inherits": lambda _: doubling("inherits = {}"),
    "specializes": lambda _: doubling("specializes = {}"),
    "instances": lambda _: doubling("references = {}\ninstanceable = true"),
    "variants": lambda _: in_variants(doubling("references = {}")),
    "sublayers": sublayers,
    "usdz": lambda _: packaged(doubling("references = {}")),
}


@needs_usd
@pytest.mark.parametrize("kind", ENDLESS)
def test_a_stage_that_unfolds_without_end_is_refused(read, tmp_path, monkeypatch, kind):
    if kind != "references":  # which has the real allowance; this only saves time
        monkeypatch.setattr(child, "SECONDS", 0.7)
    others = psutil.Process().children()
    with pytest.raises(InputError, match="unfolds to"):
        read(ENDLESS[kind](tmp_path), "a.usda")
    assert psutil.Process().children() == others


@needs_usd
def test_a_stage_that_repeats_itself_a_thousand_times_is_read(read):
    assert read(in_variants(doubling("references = {}", levels=9)), "a.usda")[0].frames == 1


@needs_usd
@pytest.mark.parametrize("levels", [300, 20_000])
def test_nesting_that_would_overflow_usds_stack_is_refused(read, levels):
    with pytest.raises(InputError, match="cannot be read as USD"):
        read(HEAD + 'def "a" {\n' * levels + "}\n" * levels, "a.usda")


@needs_usd
def test_cancel_ends_the_reader(read):
    others = psutil.Process().children()
    with hosted_by(Host(lambda: psutil.Process().children() != others, print)), pytest.raises(Cancelled):
        read(doubling("references = {}"), "a.usda")
    assert psutil.Process().children() == others


@pytest.mark.parametrize("kind", ["frames", pytest.param("usd", marks=needs_usd)])
def test_a_full_temporary_folder_is_named(tmp_path, monkeypatch, kind):
    (scratch := tmp_path / "small disk").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # or a module that is first imported here is cached cut short
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(InputError, match=r"small disk has no room for .* set the environment variable TMPDIR"):
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, limits[1]))
        try:
            if kind == "usd":
                save_camera(Shot.still(), tmp_path / "a.usdc")
            else:
                Spool([np.zeros((9, 9, 3), np.uint8)] * 9, "a.mp4")
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
