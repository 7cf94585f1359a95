"""Photos, depth maps and masks, as other programs save them."""

import io
import struct
import tracemalloc
import zipfile
import zlib

import cv2
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image, ImageCms, ImageOps

from gtl_core import InputError
from gtl_core.formats import extras
from gtl_core.formats.depth import read_depth
from gtl_core.formats.exr import encode_exr
from gtl_core.formats.image import load_image
from gtl_core.formats.maps import Maps

METRES = np.linspace(1, 9, 24, dtype=np.float32).reshape(4, 6)
MILLIMETRES = (METRES * 1000).astype(np.uint16)


def test_a_grey_palette_gives_its_greys_and_not_its_indices(tmp_path):
    image = Image.fromarray(np.array([[0, 1], [2, 0]], np.uint8))
    image.putpalette([200] * 3 + [10] * 3 + [90] * 3)
    image.save(tmp_path / "a.png")
    assert read_depth(tmp_path / "a.png")[0].tolist() == [[200, 10], [90, 200]]


@pytest.mark.parametrize("suffix", [".png", ".tif"])
def test_sixteen_bit_rgb_keeps_its_bits(tmp_path, suffix):
    cv2.imencode(suffix, np.dstack([MILLIMETRES] * 3))[1].tofile(path := tmp_path / f"é{suffix}")
    values, white = read_depth(path)
    assert_array_equal(values, MILLIMETRES)
    assert white == 65535


@pytest.mark.parametrize("stored", [METRES, METRES.astype(float), np.dstack([METRES] * 3)], ids=["f32", "f64", "rgb"])
def test_a_big_endian_float_tiff(tmp_path, stored):
    kind = "rgb" if stored.ndim == 3 else "minisblack"
    pytest.importorskip("tifffile").imwrite(
        tmp_path / "a.tif", stored, byteorder=">", compression="zlib", photometric=kind
    )
    assert_array_equal(read_depth(tmp_path / "a.tif")[0], METRES)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_depth_picture_is_turned_as_its_photo_would_be(tmp_path, orientation):
    exif = Image.Exif()
    exif[274] = orientation
    Image.fromarray(MILLIMETRES).save(tmp_path / "a.png", exif=exif)
    with Image.open(tmp_path / "a.png") as image:
        assert_array_equal(read_depth(tmp_path / "a.png")[0], np.array(ImageOps.exif_transpose(image)))


@pytest.mark.parametrize("channel", ["Z", "ViewLayer.Depth.Z"])
def test_an_exr_gives_its_depth_pass_in_the_pictures_frame(tmp_path, channel):
    exr = pytest.importorskip("OpenEXR")
    corners = np.array([(1, 0), (6, 3), (0, 0), (5, 3)], np.int32)
    header = {"dataWindow": tuple(corners[:2]), "displayWindow": tuple(corners[2:])}
    exr.File(header, {**dict.fromkeys("RGB", METRES * 0), channel: METRES}).write(str(tmp_path / "a.exr"))
    assert_array_equal(read_depth(tmp_path / "a.exr")[0], np.hstack([np.zeros((4, 1)), METRES[:, :5]]))


def test_our_exr_is_exact_and_a_missing_library_gets_its_install_line(tmp_path, monkeypatch):
    pytest.importorskip("OpenEXR")
    (tmp_path / "a.exr").write_bytes(encode_exr(METRES))
    assert_array_equal(read_depth(tmp_path / "a.exr")[0], METRES)
    monkeypatch.setattr(extras, "is_installed", lambda module: False)
    with pytest.raises(InputError, match="pip install OpenEXR"):
        read_depth(tmp_path / "a.exr")


def test_an_exr_that_is_cut_short_is_refused(tmp_path):
    pytest.importorskip("OpenEXR")
    (tmp_path / "a.exr").write_bytes(encode_exr(METRES)[:-9])
    with pytest.raises(InputError, match=r"cut short|cannot be read"):
        read_depth(tmp_path / "a.exr")


def subjects(shift=0):
    numbers = np.zeros((48, 64), np.uint8)
    numbers[8:40, 4 + shift : 24 + shift], numbers[16:32, 40:60] = 1, 2
    return numbers


PAINTS = {
    "16-bit numbers": np.array([0, 1, 2], np.uint16),
    "16-bit ids": np.array([0, 1000, 2000], np.uint16),
    "16-bit greys": np.array([0, 30000, 65535], np.uint16),
    "rgb numbers": np.array([[0] * 3, [1] * 3, [2] * 3], np.uint8),
    "greys": np.array([0, 100, 255], np.uint8),
    "colours": np.array([[0, 0, 0], [255, 0, 0], [0, 100, 0]], np.uint8),
}


@pytest.mark.parametrize(
    ("paint", "suffix"), [*((paint, ".png") for paint in PAINTS), ("greys", ".jpg"), ("colours", ".jpg")]
)
def test_two_subjects_keep_their_numbers_however_they_are_painted(tmp_path, paint, suffix):
    frames = [subjects(), subjects(3) & 2, subjects(3) & 1]
    for index, numbers in enumerate(frames):
        cv2.imwrite(str(tmp_path / f"{index}{suffix}"), PAINTS[paint][numbers])
    masks = np.stack(list(Maps("masks", sorted(tmp_path.iterdir()), stacked=False).read([0, 1, 2])))
    numbering = np.array([0, masks[0, 24, 14], masks[0, 24, 50]])
    assert len(set(numbering)) == 3
    assert (masks != numbering[np.stack(frames)]).mean() <= (0.01 if suffix == ".jpg" else 0)


@pytest.mark.parametrize("sigma", [0.5, 3])
def test_a_soft_edge_is_no_second_subject(tmp_path, sigma):
    soft = cv2.GaussianBlur((subjects() == 1).astype(np.uint8) * 255, (0, 0), sigma)
    soft[24, 14] = 255
    cv2.imwrite(str(tmp_path / "0.png"), soft)
    assert_array_equal(next(Maps("masks", [tmp_path / "0.png"], stacked=False).read([0])), soft > 127)


@pytest.mark.parametrize("white", [1, 255])
def test_a_float_grey_photo(tmp_path, white):
    Image.fromarray(METRES / 9 * white).save(tmp_path / "a.tif")
    assert_allclose(load_image(tmp_path / "a.tif"), np.dstack([METRES / 9 * 255] * 3), atol=0.501)


def test_a_colour_profile_is_applied(tmp_path):
    """The profile is sRGB's with its red and blue primaries exchanged, so its red is sRGB's blue."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    profile = profile.replace(b"rXYZ", b"#XYZ").replace(b"bXYZ", b"rXYZ").replace(b"#XYZ", b"bXYZ")
    profile = profile.replace("sRGB".encode("utf-16-be"), "sBGR".encode("utf-16-be"))
    Image.new("RGB", (2, 2), (200, 90, 10)).save(tmp_path / "a.png", icc_profile=profile)
    assert_allclose(load_image(tmp_path / "a.png")[0, 0], (10, 90, 200), atol=1)


@pytest.mark.parametrize(
    ("name", "start", "title"),
    [
        ("IMG_1.jpg", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        ("a.jxl", b"\xff\x0a", "JPEG XL"),
        ("a.DNG", b"II*\0", "raw file"),
        ("a.png", b"\0\0\0\x18ftypisom", "a video"),
    ],
)
def test_a_format_that_is_not_read_is_named(tmp_path, name, start, title):
    (tmp_path / name).write_bytes(start + bytes(99))
    for read in (load_image, read_depth):
        with pytest.raises(InputError, match=f"{title}.* Save it as a PNG"):
            read(tmp_path / name)


def huge_png():
    def chunk(kind, content):
        return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 13000, 13000, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(13001))) + chunk(b"IEND", b"")


def huge_npz():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive, archive.open("depth.npy", "w") as member:
        np.lib.format.write_array_header_1_0(
            member, {"descr": "<f4", "fortran_order": False, "shape": (1, 20000, 20000)}
        )
    return file.getvalue()


def first_map(path):
    return next(Maps("depth", [path], stacked=True).read([0]))


@pytest.mark.parametrize(
    ("name", "content", "read"),
    [
        ("a.png", huge_png, load_image),
        ("a.png", huge_png, read_depth),
        ("a.npz", huge_npz, read_depth),
        ("a.npz", huge_npz, first_map),
    ],
)
def test_a_huge_picture_is_refused_from_its_header(tmp_path, name, content, read):
    (tmp_path / name).write_bytes(content())
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="limit is 110 megapixels"):
            read(tmp_path / name)
        assert tracemalloc.get_traced_memory()[1] < 10 * 2**20
    finally:
        tracemalloc.stop()
