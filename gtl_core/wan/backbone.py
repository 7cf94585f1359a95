"""The sizes of a Wan 2.1 transformer, and of the adapter that fits it."""

from pydantic import PositiveInt

from ..records import Record

HEAD_SIZE = 128
PATCH = (1, 2, 2)


class Backbone(Record):
    dim: PositiveInt
    ffn_dim: PositiveInt
    heads: PositiveInt
    layers: PositiveInt

    @property
    def name(self) -> str:
        sizes = f"a Wan of width {self.dim} (FFN {self.ffn_dim}, {self.heads} heads, {self.layers} layers)"
        return next((name for name, known in PUBLISHED.items() if known == self), sizes)

    @property
    def adapter_layers(self) -> tuple[int, ...]:
        """Where published VACE adds its hints: every 2nd layer of 1.3B and every 5th of 14B. Others use all."""
        return tuple(range(0, self.layers, {30: 2, 40: 5}.get(self.layers, 1)))


PUBLISHED = {
    "Wan 1.3B": Backbone(dim=1536, ffn_dim=8960, heads=12, layers=30),
    "Wan 14B": Backbone(dim=5120, ffn_dim=13824, heads=40, layers=40),
}


def block_shapes(backbone: Backbone) -> dict[str, tuple[int, ...]]:
    """One transformer block's weights, by Wan's original names."""
    dim, ffn = backbone.dim, backbone.ffn_dim
    shapes = {
        "modulation": (1, 6, dim),
        **_layer("norm3", dim),
        **_layer("ffn.0", ffn, dim),
        **_layer("ffn.2", dim, ffn),
    }
    for attention in ("self_attn", "cross_attn"):
        shapes |= {f"{attention}.norm_{part}.weight": (dim,) for part in "qk"}
        for part in "qkvo":
            shapes |= _layer(f"{attention}.{part}", dim, dim)
    return shapes


def adapter_shapes(backbone: Backbone, blocks: int, channels: int) -> dict[str, tuple[int, ...]]:
    dim = backbone.dim
    shapes = _layer("vace_patch_embedding", dim, channels, *PATCH) | _layer("vace_blocks.0.before_proj", dim, dim)
    for block in range(blocks):
        parts = block_shapes(backbone) | _layer("after_proj", dim, dim)
        shapes |= {f"vace_blocks.{block}.{name}": shape for name, shape in parts.items()}
    return shapes


def _layer(name: str, *shape: int) -> dict[str, tuple[int, ...]]:
    return {f"{name}.weight": shape, f"{name}.bias": shape[:1]}
