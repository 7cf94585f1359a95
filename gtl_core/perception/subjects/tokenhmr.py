"""The tracks that TokenHMR's track.py saves, in the format of its tracker, PHALP."""

from pathlib import Path
from typing import Any

import numpy as np

from ...errors import InputError
from ...formats.pickles import read_pickle
from ...geometry import lens
from .smpl import SmplTorso
from .torso import Body, refitted

TORSO = [5, 2, 12, 9]  # of OpenPose's joints: shoulders, then hips
FOCAL = 5000 / 256  # in longer sides of the picture: the lens that it assumes for every video


class TokenHmrTracks:
    def __init__(self, path: Path, smpl: SmplTorso | None = None) -> None:
        self._name, self._smpl, saved = path.name, smpl, read_pickle(path)
        try:
            self._frames = {int(frame["time"]): frame for frame in saved.values()}
        except (AttributeError, KeyError, IndexError, TypeError, ValueError):
            raise self._foreign("it does not list frames with their times") from None

    def _foreign(self, cause: str) -> InputError:
        return InputError(f"{self._name} is not a result of TokenHMR: {cause}. Give the .pkl that its track.py writes.")

    def bodies(self, frame: int, size: tuple[int, int]) -> list[Body]:
        """The people in a frame of the whole video, for that picture fitted to `size`."""
        if (saved := self._frames.get(frame)) is None:
            raise InputError(f"{self._name} has no frame {frame}. Run TokenHMR on the whole video.")
        try:
            # It repeats the last pose of someone that it has lost.
            return [self._body(saved, index, size) for index, age in enumerate(saved["tracked_time"]) if age == 0]
        except (KeyError, IndexError, TypeError, ValueError) as error:
            raise self._foreign(f"frame {frame} lacks a value or has one of another shape ({error})") from None

    def _body(self, saved: dict[str, Any], index: int, size: tuple[int, int]) -> Body:
        height, width = saved["size"][index]
        joints, focal = np.asarray(saved["3d_joints"][index], float)[TORSO], FOCAL * max(width, height)
        pixels = lens.project(lens.pinhole(focal, focal, width / 2, height / 2), joints + saved["camera"][index])
        torso = None
        if self._smpl is not None:
            pose = saved["smpl"][index]
            rotations = np.concatenate([np.reshape(pose[key], (-1, 3, 3)) for key in ("global_orient", "body_pose")])
            torso = self._smpl.vertices(rotations, pose["betas"])
        return refitted(Body(joints, pixels, int(saved["tid"][index]), torso), (width, height), size)
