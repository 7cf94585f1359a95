from fractions import Fraction

import av
import numpy as np
import pytest
import skimage.data
from filmed import motorcycle, moved, reprojected
from PIL import Image

from gtl_core import InputError, moves
from gtl_core.formats.footage import Footage
from gtl_core.formats.maps import Maps
from gtl_core.formats.video import write_video
from gtl_core.geometry.pictures import fit_image
from gtl_training.label.excerpts import Excerpt, Remainder, excerpts
from gtl_training.label.recordings import find_recordings
from gtl_training.label.settings import LabelSettings
from gtl_training.label.sidecars import Sidecars


def encode(path, frames, milliseconds, prepare=lambda stream: None):
    with av.open(str(path), "w") as container:
        stream = container.add_stream("libx264", 25)
        stream.codec_context.height, stream.codec_context.width = frames[0].shape[:2]
        stream.codec_context.time_base = Fraction(1, 1000)
        prepare(stream)
        for pixels, time in zip(frames, milliseconds, strict=True):
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(pixels), "rgb24")
            frame.pts, frame.time_base = int(time), Fraction(1, 1000)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


def cut(path, **settings):
    return list(excerpts(Footage(path), LabelSettings(**settings)))


def test_a_variable_frame_rate_is_sampled_by_time(tmp_path):
    times = [*range(0, 500, 20), *range(500, 1100, 100)]
    path = encode(tmp_path / "phone.mp4", [motorcycle()[0]] * len(times), np.add(times, 3000))
    [clip] = cut(path, fps=10, frames=11)
    assert clip.numbers == [0, 5, 10, 15, 20, 25, 26, 27, 28, 29, 30]
    assert clip.times == pytest.approx(np.arange(11) / 10, abs=1e-3)


def test_slower_footage_keeps_its_own_rate_and_a_pause_ends_a_take(tmp_path):
    write_video([motorcycle()[0]] * 5, tmp_path / "slow.mp4", 15)
    [clip] = cut(tmp_path / "slow.mp4", frames=5)
    assert (clip.fps, clip.numbers) == (15, [0, 1, 2, 3, 4])
    times = [*range(0, 1000, 40), *range(4000, 5000, 40)]
    parts = cut(encode(tmp_path / "paused.mp4", [motorcycle()[0]] * 50, times), fps=5, frames=8)
    assert parts == [Remainder(0, 5), Remainder(25, 5)]


@pytest.mark.skipif(not hasattr(av.VideoStream, "set_display_rotation"), reason="this PyAV cannot write the tag")
@pytest.mark.parametrize("degrees", [90, -90, 180])
def test_a_rotation_tag_is_obeyed(tmp_path, degrees):
    stored = [np.rot90(motorcycle()[0], -degrees // 90)] * 2
    path = encode(tmp_path / "turned.mp4", stored, [0, 40], lambda stream: stream.set_display_rotation(degrees))
    [clip] = cut(path, frames=2, fps=25)
    assert np.abs(clip.video[0].astype(int) - motorcycle()[0]).mean() < 10


def test_wide_pixels_are_made_square(tmp_path):
    def anamorphic(stream):
        stream.codec_context.sample_aspect_ratio = Fraction(2)

    [clip] = cut(encode(tmp_path / "wide.mp4", [motorcycle()[0][:, ::2]] * 2, [0, 40], anamorphic), frames=2, fps=25)
    assert clip.size == (256, 144)


@pytest.mark.parametrize(
    ("footage", "clip"),
    [((1920, 1080), (854, 480)), ((2160, 3840), (480, 854)), ((1280, 1280), (480, 480)), ((321, 203), (320, 204))],
)
def test_clips_are_480p_in_the_footages_shape(footage, clip):
    assert LabelSettings().size_for(*footage) == clip
    assert (LabelSettings().frames, LabelSettings().fps) == (81, 16)


def test_clips_never_span_a_cut_even_within_one_scene_and_a_fast_pan_is_no_cut(tmp_path):
    pan = reprojected(moved(moves.Pan(degrees=25), frames=6))
    closer = fit_image(skimage.data.stereo_motorcycle()[1][150:350, 100:450], 256, 144)
    other = fit_image(skimage.data.astronaut(), 256, 144)
    write_video([*pan, *[closer] * 4, *[other] * 6], tmp_path / "edit.mp4", 16)
    parts = [part.numbers if isinstance(part, Excerpt) else part for part in cut(tmp_path / "edit.mp4", frames=6)]
    assert parts == [[0, 1, 2, 3, 4, 5], Remainder(6, 4), [10, 11, 12, 13, 14, 15]]


def test_depth_reads_the_same_however_it_is_stored(tmp_path):
    millimetres = np.random.default_rng(0).integers(500, 9000, (12, 6, 8), np.uint16)
    millimetres[:, 0, 0] = 65535
    metres = np.where(millimetres == 65535, 0, millimetres / 1000)
    np.savez_compressed(tmp_path / "a.depth.npz", depth=metres, other=[1])
    np.save(tmp_path / "b.depth.npy", millimetres[..., None])
    (tmp_path / "C.Depth").mkdir()
    for index, values in enumerate(millimetres):
        Image.fromarray(values).save(tmp_path / "C.Depth" / f"frame{index}.PNG")
    for name in "abc":
        maps = Sidecars(tmp_path / f"{name}.mp4").maps("depth")
        assert np.stack(list(maps.read([2, 2, 10]))) == pytest.approx(metres[[2, 2, 10]])
        with pytest.raises(InputError, match="There are 12 maps of depth"):
            list(maps.read([12]))


def test_masks_keep_palette_numbers_and_take_white_for_one_subject(tmp_path):
    palette = Image.fromarray(np.array([[0, 1, 2]], np.uint8))
    palette.putpalette([0, 0, 0, 128, 0, 0, 0, 128, 0])
    palette.save(tmp_path / "0.png")
    Image.fromarray(np.array([[0, 90, 255]], np.uint8)).save(tmp_path / "1.png")
    maps = Maps("masks", sorted(tmp_path.iterdir()), stacked=False)
    assert [mask.tolist() for mask in maps.read([0, 1])] == [[[0, 1, 2]], [[0, 0, 1]]]


def test_depth_that_cannot_be_metres_is_refused(tmp_path):
    Image.new("L", (4, 4), 9).save(tmp_path / "grey.png")
    with pytest.raises(InputError, match="has 8 bits"):
        list(Maps("depth", [tmp_path / "grey.png"], stacked=False).read([0]))
    np.save(tmp_path / "objects.npy", np.full((1, 1, 1), None))
    with pytest.raises(InputError, match="holds object"):
        list(Maps("depth", [tmp_path / "objects.npy"], stacked=True).read([0]))


def test_footage_is_found_at_any_depth_but_not_in_sidecars_or_the_output(tmp_path):
    names = [
        "a.MP4",
        "a.mov",
        "._a.mov",
        "day 2/b.c.mkv",
        "day 2/b.c.masks/0.png",
        "day 2/b.c.masks/1.png",
        "out/x/video.mp4",
    ]
    for name in [*names, "stills/1.jpg", "stills/2.jpg"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    found = find_recordings(tmp_path, tmp_path / "out", LabelSettings())
    assert sorted(recording.name for recording in found) == ["a.MP4", "a.mov", "day 2/b.c", "stills"]
