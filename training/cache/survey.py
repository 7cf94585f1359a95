"""What each clip shows, from its shot and its files' headers. No picture is decoded."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import av
import numpy as np
from pydantic import ValidationError
from scipy.spatial.transform import Rotation
from tqdm import tqdm

from gtl_core import InputError
from gtl_core.digest import digest
from gtl_core.errors import decoding
from gtl_core.files import write_text
from gtl_core.formats.arrays import array_names, open_array
from gtl_core.records import Record
from gtl_core.wan.person_boxes import person_box_of

from ..clips import VIDEO, Clip, ClipInfo, find_clips
from .content import content_hash
from .examples import check_length, first_frames, same_shape

VERSION = 1  # part of each stored record's name; raise it when ClipFacts changes
SAMPLE_SIZE = 400  # clips of each folder, in a dry run
# A tripod's solved camera wanders by less than these.
LEAST_TRAVEL = 0.05  # m
LEAST_TURN = 1.0  # degrees
LEAST_ZOOM = 1.02


class ClipFacts(Record):
    """Of the frames that are trained on."""

    size: tuple[int, int]
    travels: bool
    turns: bool
    zooms: bool
    has_bokeh: bool
    boxes: int
    torsos: int  # of the boxes
    whole_people: int
    has_depth: bool
    caption_words: int


@dataclass(frozen=True)
class SurveyedClip:
    name: str  # its path in the data set
    clip: Clip
    content_hash: str
    info: ClipInfo
    rejected: bool
    facts: ClipFacts


@dataclass(frozen=True)
class Survey:
    """Of one folder. Clips are in the order of their names' hashes, so the first few are a fair sample."""

    names: list[str]  # of every clip there
    examined: int
    readable: list[SurveyedClip]
    faults: dict[Path, str]  # why each of the others cannot be read

    @property
    def scale(self) -> float:
        """How many clips each examined one stands for."""
        return len(self.names) / self.examined


def ranked_clips(folder: Path) -> dict[str, Clip]:
    """By their paths in the data set, in the order of those paths' hashes."""
    depth = len(folder.parts)
    clips = {"/".join(clip.folder.parts[depth:]) or ".": clip for clip in find_clips(folder)}
    return {name: clips[name] for name in sorted(clips, key=digest)}


def survey(folder: Path, frames: int, cache_folder: Path, sampled: bool = False) -> Survey:
    """Facts are kept in the cache for the next start. `sampled` examines a few clips only, and writes nothing."""
    clips = ranked_clips(folder)
    names = list(clips)
    examined = names[:SAMPLE_SIZE] if sampled else names
    readable, faults = [], {}
    for name in tqdm(examined, f"Checking {folder}", delay=5, mininterval=2):
        clip = clips[name]
        try:
            content = content_hash(clip)
            key = digest(VERSION, content, frames)
            facts = _remembered_facts(clip, frames, cache_folder / key[:2] / f"{key}.json", store=not sampled)
            readable.append(SurveyedClip(name, clip, content, clip.info(), clip.is_rejected(), facts))
        except InputError as error:
            faults[clip.folder] = str(error)
    return Survey(names, len(examined), readable, faults)


def _remembered_facts(clip: Clip, frames: int, path: Path, store: bool) -> ClipFacts:
    with suppress(FileNotFoundError, ValidationError):
        return ClipFacts.model_validate_json(path.read_bytes())
    facts = read_facts(clip, frames)
    if store:
        write_text(path, facts.model_dump_json())
    return facts


def read_facts(clip: Clip, frames: int) -> ClipFacts:
    shot = clip.shot()
    check_length(shot.frames, frames)
    _check_video(clip, shot.size, frames)
    shot = first_frames(shot, frames)
    cameras = shot.camera_to_world
    travel = np.linalg.norm(cameras[:, :3, 3] - cameras[0, :3, 3], axis=1).max()
    turn = Rotation.from_matrix(cameras[0, :3, :3].T @ cameras[:, :3, :3]).magnitude().max()
    people = [person_box_of(box) for box in shot.objects if box.present.any()]
    return ClipFacts(
        size=shot.size,
        travels=bool(travel > LEAST_TRAVEL),
        turns=bool(np.degrees(turn) > LEAST_TURN),
        zooms=bool(shot.zoom.max() > LEAST_ZOOM),
        has_bokeh=shot.has_bokeh,
        boxes=len(people),
        torsos=people.count("torso"),
        whole_people=people.count("whole"),
        has_depth=_depth_frames(clip) >= frames,
        caption_words=len(clip.caption().split()),
    )


def _check_video(clip: Clip, shot_size: tuple[int, int], frames: int) -> None:
    path = clip.folder / VIDEO
    try:
        with path.open("rb") as file, av.open(file, "r") as container:
            stream = container.streams.video[0]
            width, height, stated_frames = stream.codec_context.width, stream.codec_context.height, stream.frames
    except (av.FFmpegError, OSError, IndexError) as error:
        raise InputError(f"{VIDEO} cannot be read as a video ({error}). Encode it again.") from None
    check_length(stated_frames or frames, frames)  # some files do not state it
    # A phone's video may be stored on its side, which shows only once it is decoded.
    if width and height and not (same_shape((width, height), shot_size) or same_shape((height, width), shot_size)):
        raise InputError(f"Its video is {width}x{height}, but its shot is {shot_size[0]}x{shot_size[1]}.")


def _depth_frames(clip: Clip) -> int:
    """0 if it has no depth that can be read. Only bokeh needs depth, so that is no fault of the clip."""
    path = clip.folder / "depth.npz"
    with suppress(InputError), decoding(path, ""), open_array(path, "depth") as depth:
        return depth.shape[0] if len(depth.shape) == 3 and "depth" in array_names(path) else 0
    return 0
