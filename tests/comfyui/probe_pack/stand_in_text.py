"""In place of Gemma and Qwen3-VL, whose sizes are fixed in core: the same text always gives the same embedding."""

import zlib

import torch

WIDTH = 96  # what the small LTX and H3 take


class StandInText:
    def tokenize(self, text, **pictures):
        return text

    def encode_from_tokens_scheduled(self, text):
        generator = torch.Generator().manual_seed(zlib.crc32(text.encode()))
        return [[torch.randn(1, 8, WIDTH, generator=generator), {}]]


def stand_in_text():
    return (StandInText(),)
