"""The torso of an SMPL body (Loper et al. 2015), from the model's file, which its owners license."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...errors import InputError, decoding
from ...geometry import poses

TORSO_JOINTS = (0, 3, 6, 9, 13, 14)  # the pelvis, three of the spine, and the collar bones
ARRAYS = ("v_template", "shapedirs", "posedirs", "J_regressor", "weights", "kintree_table")


@dataclass(frozen=True)
class SmplTorso:
    """Each `*_by_shape` is (..., 3, 1 + B): the mean body, then its change with each shape coefficient."""

    joints_by_shape: np.ndarray  # (24, 3, 1 + B)
    vertices_by_shape: np.ndarray  # (V, 3, 1 + B)
    vertices_by_pose: np.ndarray  # (V, 3, 207)
    weights: np.ndarray  # (V, 24)
    parents: np.ndarray  # (24,)

    @classmethod
    def load(cls, path: Path) -> SmplTorso:
        with decoding(path.name, f"Give SMPL as an .npz of the arrays {', '.join(ARRAYS)}."), np.load(path) as file:
            template, by_shape, by_pose, regressor, weights, tree = (file[name] for name in ARRAYS)
        if weights.shape[1:] != (24,):
            raise InputError(
                f"{path.name} has {weights.shape[-1]} joints, and SMPL has 24. Give SMPL, not SMPL-H or SMPL-X."
            )
        shaped, torso = np.dstack([template, by_shape]), np.isin(weights.argmax(axis=1), TORSO_JOINTS)
        return cls(np.tensordot(regressor, shaped, 1), shaped[torso], by_pose[torso], weights[torso], tree[0])

    def vertices(self, rotations: np.ndarray, betas: np.ndarray) -> np.ndarray:
        """(V, 3), by linear blend skinning, for (24, 3, 3) joint rotations."""
        shape = np.append(1, betas)
        joints = self.joints_by_shape[..., : len(shape)] @ shape
        rest = (
            self.vertices_by_shape[..., : len(shape)] @ shape
            + self.vertices_by_pose @ (rotations[1:] - np.eye(3)).ravel()
        )
        moves = poses.pose(rotations, joints - poses.rotate(rotations, joints))  # each turns about its own joint
        for joint in range(1, len(moves)):
            moves[joint] = moves[self.parents[joint]] @ moves[joint]
        return poses.transform(np.tensordot(self.weights, moves, 1), rest)
