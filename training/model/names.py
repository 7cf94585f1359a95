"""Wan's original weight names, which ComfyUI and our files use, against those of diffusers."""

import re

# Whole dot-separated runs of a name. The first that matches at a place wins.
NAMES = [
    ("time_embedding.0", "condition_embedder.time_embedder.linear_1"),
    ("time_embedding.2", "condition_embedder.time_embedder.linear_2"),
    ("text_embedding.0", "condition_embedder.text_embedder.linear_1"),
    ("text_embedding.2", "condition_embedder.text_embedder.linear_2"),
    ("time_projection.1", "condition_embedder.time_proj"),
    ("self_attn", "attn1"),
    ("cross_attn", "attn2"),
    ("q", "to_q"),
    ("k", "to_k"),
    ("v", "to_v"),
    ("o", "to_out.0"),
    ("ffn.0", "ffn.net.0.proj"),
    ("ffn.2", "ffn.net.2"),
    ("norm3", "norm2"),
    ("modulation", "scale_shift_table"),
    ("before_proj", "proj_in"),
    ("after_proj", "proj_out"),
]
# diffusers gives the output head the same names as parts of a block, so these match whole names only.
HEAD = [
    ("head.modulation", "scale_shift_table"),
    ("head.head.weight", "proj_out.weight"),
    ("head.head.bias", "proj_out.bias"),
]
RUNS, WHOLE = ({theirs: ours for ours, theirs in pairs} for pairs in (NAMES, HEAD))
RUN = re.compile(rf"(?<![^.])({'|'.join(map(re.escape, RUNS))})(?![^.])")


def to_wan(name: str) -> str:
    return WHOLE.get(name) or RUN.sub(lambda match: RUNS[match[1]], name)
