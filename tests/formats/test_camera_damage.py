"""Files as people save them again, and as accidents leave them."""

import contextlib
import json
import re

import camera_writers as write
import pytest
from camera_writers import PATH
from garbling import garbled, with_wrong_values
from numpy.testing import assert_allclose

from gtl_core import BoxTrack, InputError, Shot, limits, load_camera, save_camera


def cells(separator, change=str):
    return lambda text: "\n".join(separator.join(map(change, line.split())) for line in text.split("\n"))


def decimal_comma(cell):
    return re.sub(r"(?<=\d)\.(?=\d)", ",", cell)


ANY_TEXT = {
    "bom and crlf": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "blank rows": lambda text: "\n\n" + text.replace("\n", "\n \n"),
    "no last newline": str.rstrip,
    "title": lambda text: "Take 2 of 3, 12.05.2024\n\n" + text,
    "fenced": lambda text: f"```\n{text}\n```\n",
}
ANY_TABLE = {
    "tabs": cells("\t"),
    "aligned": cells("   ", lambda cell: cell.rjust(16)),
    "commas": cells(","),
    "commas and spaces": cells(", "),
    "semicolons": cells(";"),
    "semicolons and decimal commas": cells(";", decimal_comma),
    "spaces and decimal commas": cells(" ", decimal_comma),
    "quoted decimal commas": cells(",", lambda cell: f'"{decimal_comma(cell)}"'),
    "padded by a spreadsheet": lambda text: cells(",")(text).replace("\n", ",,\n,,,,\n"),
    "upper case": str.upper,
    "no blank rows": lambda text: text.replace("\n\n", "\n"),
    "typeset minus": lambda text: text.replace("-", "−"),
}


@pytest.mark.parametrize(
    ("name", "change"),
    [(name, change) for name in write.TEXTS for change in ANY_TEXT]
    + [(name, change) for name in write.TABLES for change in ANY_TABLE],
)
def test_a_file_saved_another_way_gives_the_same_camera(read, name, change):
    shot, _ = read((ANY_TEXT | ANY_TABLE)[change](write.TEXTS[name]()))
    assert_allclose(shot.camera_to_world, PATH, atol=1e-6)


def test_remarks_beside_and_below_a_table_are_passed_over(read):
    text = write.chan().replace("\n", " looks good\n", 2) + "End of export\n"
    assert_allclose(read(text)[0].camera_to_world, PATH, atol=1e-6)


@pytest.mark.parametrize("name", write.TEXTS)
def test_a_truncated_file_is_refused_at_its_last_line(read, name):
    text = write.TEXTS[name]()
    cut = text[: text.index("\n", len(text) // 2) + 1] if name == "colmap" else text[: len(text) // 2]
    cut = cut[:-30].rstrip()
    with pytest.raises(InputError, match=rf"line {cut.count(chr(10)) + 1}\b"):
        read(cut)


@pytest.mark.parametrize("value", ["nan", "1e999", "n/a", "#DIV/0!", "1,234", "1,234.5", ""])
@pytest.mark.parametrize("column", [0, 2, 7])
@pytest.mark.parametrize("line", [2, 6, 13])
def test_a_bad_cell_is_refused_by_its_line(read, value, column, line):
    rows = [row.split() for row in write.tum().splitlines()]
    rows[line - 1][column] = value
    with pytest.raises(InputError, match=rf"line {line}\b"):
        read("\n".join(map("\t".join, rows)))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("0.1 1 2 3 4 5 6 7\n0.2 1 2 3 4 5 6 7\n", "line 1: .* ambiguous"),
        ("0 0 0 0 0 0 1\n1 0 0 0 0 0 1\n", "line 1: .* ambiguous"),
        ("1 0 0 0 0 1 0 0 0 0\n", "10 numbers"),
        (write.tum() + "200 0 0 0 0 0 0 0\n", "line 14: the quaternion has length 0"),
        ("", "is empty"),
        ('{"hello": 1}', "holds no camera"),
        ('{"a":' * 100_000, "nested too deep"),
        (write.chan().encode("utf-16"), "Save it as UTF-8"),
        (b"Some other tool  \0\x1a\0\xe8\x1c\0\0", "Export it as a .glb"),
        (write.colmap_binary()["images.bin"][:-9], "cut short"),
        ("1 0 0 0 0 0 0\n" * (limits.MAX_FRAMES + 1), "100,001 poses"),
        ("1 1e200 0 0 0 0 0 40\n", "frame 0 holds a number past"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_what_cannot_be_read_gets_its_cause(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_format_settles_an_ambiguous_table(read):
    shot, _ = read("0 0 0 0 0 0 1\n1 0 0 0 0 0 1\n", format="chan")
    assert_allclose(shot.camera_to_world[1, 1, 0], -0.0174524, atol=1e-6)


def test_a_missing_or_oversized_file_and_an_empty_folder(tmp_path):
    with (tmp_path / "big.glb").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    for name, cause in (("none.txt", "no file"), ("big.glb", "limit is 256 MB"), (".", "no COLMAP images")):
        with pytest.raises(InputError, match=cause):
            load_camera(tmp_path / name)


@pytest.fixture
def glb(tmp_path):
    box = BoxTrack(PATH, (1, 2, 3), "a", [True] * 11 + [False])
    save_camera(Shot(64, 48, 24, PATH, Shot.still(64, 48, 1).intrinsics[0], [box]), tmp_path / "whole.glb")
    return (tmp_path / "whole.glb").read_bytes()


def test_a_glb_cut_anywhere_is_refused(read, glb):
    for length in range(4, len(glb), 97):
        with pytest.raises(InputError, match="cut short"):
            read(glb[:length])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", [*write.TEXTS, "glb", "images.bin"])
def test_garbled_bytes_load_or_are_refused_and_never_crash(read, glb, name):
    whole = write.TEXTS[name]().encode() if name in write.TEXTS else write.colmap_binary().get(name, glb)
    refused = 0
    for data in garbled(whole, name, keep_length=name == "glb"):
        try:
            assert read(data, frames=5)[0].frames == 5
        except InputError:
            refused += 1
    assert 0 < refused < 100


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["multicam", "transforms", "camera_path", "gltf"])
def test_json_with_a_wrong_value_anywhere_loads_or_is_refused(read, name):
    for tree in with_wrong_values(json.loads(write.TEXTS[name]()), name):
        with contextlib.suppress(InputError):
            assert read(json.dumps(tree), frames=5)[0].frames == 5
