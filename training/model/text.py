"""Prompts to UMT5 embeddings."""

from collections.abc import Callable
from typing import Any

import ftfy
import torch

WAN_TEXT_LENGTH = 512  # tokens; Wan attends to the padding too, so its length matters

# A prompt to its (tokens, width) embedding, unpadded.
TextEncoder = Callable[[str], torch.Tensor]


def umt5_encoder(model: Any, tokenize: Callable[[str], list[int]], end_token: int) -> TextEncoder:
    """`tokenize` adds no special tokens."""

    @torch.no_grad()
    def encode(prompt: str) -> torch.Tensor:
        tokens = [*tokenize(" ".join(ftfy.fix_text(prompt).split()))[: WAN_TEXT_LENGTH - 1], end_token]
        return model(torch.tensor([tokens], device=model.device)).last_hidden_state[0].float().cpu()

    return encode


def padded(embedding: torch.Tensor, length: int) -> torch.Tensor:
    return torch.nn.functional.pad(embedding.float(), (0, 0, 0, length - len(embedding)))
