"""Every constant that shapes the conditions. An adapter records them, since it understands no others."""

from typing import Literal

from ..records import Record


class ConditionSpec(Record):
    # The second choice of each is one of the paper's ablations (4.6), which only the `gtl` command draws.
    camera: Literal["grid", "rays"] = "grid"
    objects: Literal["boxes", "mask"] = "boxes"
    # Cube grid (A.2); lengths in metres.
    cube_spacing: float = 0.8
    cube_edge: float = 0.15
    cube_range: tuple[float, float] = (1.5, 10.0)
    max_cubes: int = 300
    color_period: float = 10.0
    color_anchors: int = 269
    color_anchor_spacing: float = 0.12  # of the period
    color_neighbours: int = 10
    color_anchor_set: int = 1  # names the contents of anchors.csv
    # Boxes (A.3).
    box_depth_range: tuple[float, float] = (1.0, 10.0)  # the least span that the greys cover
    box_greys: tuple[int, int] = (255, 25)  # at the near and far bounds
    box_edge_width: float = 3 / 832  # of the picture's width
    near_plane: float = 0.01
    # Bokeh and the depth-of-field condition (A.4).
    board_cells: int = 30
    board_depths: tuple[float, float, float] = (5.0, 15.0, 25.0)
    max_blur_radius: float = 128.0  # px
    depth_jump: float = 1.0  # px of blur radius between neighbours, from which the radius field is smoothed
    jump_smoothing: float = 2 / 832  # how far that smoothing reaches, of the picture's width


SPEC = ConditionSpec()
