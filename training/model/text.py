"""Prompts to UMT5 embeddings."""

import logging
from collections.abc import Callable
from typing import Any

import ftfy
import torch

from .low_memory import move_resident, offload

log = logging.getLogger(__name__)
WAN_TEXT_LENGTH = 512  # tokens; Wan attends to the padding too, so its length matters

# A prompt to its (tokens, width) embedding, unpadded.
TextEncoder = Callable[[str], torch.Tensor]


def umt5_encoder(
    model: Any, tokenize: Callable[[str], list[int]], end_token: int, device: torch.device, offloaded: bool
) -> TextEncoder:
    """`tokenize` adds no special tokens. `offloaded` keeps the 11 GB of weights in main memory, but for one layer."""
    # Words are looked up in `shared`, which the file holds. transformers 5.0 to 5.2 leave the encoder's own copy of it
    # uninitialised when tie_word_embeddings is false, as it is for Wan.
    vocabulary, layers = model.shared, model.encoder.requires_grad_(False).eval()
    if offloaded:
        offload(layers, device)
    move_resident(layers.block, device)
    move_resident(layers.final_layer_norm, device)

    @torch.no_grad()
    def encode(prompt: str) -> torch.Tensor:
        tokens = tokenize(" ".join(ftfy.fix_text(prompt).split()))
        if len(tokens) >= WAN_TEXT_LENGTH:
            log.warning('Wan reads %d tokens, so the end of "%.40s…" is dropped. Shorten it.', WAN_TEXT_LENGTH, prompt)
        words = vocabulary(torch.tensor([[*tokens[: WAN_TEXT_LENGTH - 1], end_token]]))
        return layers(inputs_embeds=words.to(device)).last_hidden_state[0].float().cpu()

    return encode


def padded(embedding: torch.Tensor, length: int) -> torch.Tensor:
    return torch.nn.functional.pad(embedding.float(), (0, 0, 0, length - len(embedding)))
