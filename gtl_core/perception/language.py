"""A model that reads pictures and text, through transformers. One adapter serves captions and questions."""

from __future__ import annotations

from typing import Any

import numpy as np
from PIL import Image

from ..deferred import no_grad, torch

LONGEST_SIDE = 448  # px


def sampled(video: np.ndarray, count: int) -> np.ndarray:
    """Frames spread evenly from the first to the last."""
    return video[np.linspace(0, len(video) - 1, min(count, len(video))).round().astype(int)]


class VisionLanguage:
    def __init__(self, weights: str, device: torch.device) -> None:
        from transformers import AutoModelForImageTextToText, AutoProcessor

        self.processor = AutoProcessor.from_pretrained(weights)
        dtype = "auto" if device.type == "cuda" else torch.float32
        self.model = AutoModelForImageTextToText.from_pretrained(weights, dtype=dtype).to(device).eval()

    @property
    def family(self) -> str:
        return str(self.model.config.model_type)

    def _inputs(self, frames: np.ndarray, text: str) -> Any:
        images = [Image.fromarray(frame) for frame in frames]
        for image in images:
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        content = [*({"type": "image"} for _ in images), {"type": "text", "text": text}]
        prompt = self.processor.apply_chat_template([{"role": "user", "content": content}], add_generation_prompt=True)
        # Left alone, some processors cut each frame into a dozen tiles.
        tiling = {
            name: False
            for name in ("crop_to_patches", "do_image_splitting")
            if hasattr(self.processor.image_processor, name)
        }
        inputs = self.processor(text=[prompt], images=[images], return_tensors="pt", **tiling)
        return inputs.to(self.model.device, self.model.dtype)

    @no_grad()
    def answer(self, frames: np.ndarray, text: str, most_tokens: int) -> str:
        inputs = self._inputs(frames, text)
        tokens = self.model.generate(**inputs, max_new_tokens=most_tokens, do_sample=False, repetition_penalty=1.05)
        return str(self.processor.tokenizer.decode(tokens[0, inputs["input_ids"].shape[1] :], skip_special_tokens=True))

    @no_grad()
    def agreement(self, frames: np.ndarray, question: str) -> float:
        """The probability that the answer begins with yes, given that it begins with yes or no."""
        logits = self.model(**self._inputs(frames, question)).logits[0, -1].float()
        yes, no = (logits[self._first_tokens(word)].logsumexp(0) for word in ("yes", "no"))
        return float((yes - no).sigmoid())

    def _first_tokens(self, word: str) -> list[int]:
        spellings = (space + form for space in ("", " ") for form in (word, word.title()))
        encodings = [self.processor.tokenizer.encode(text, add_special_tokens=False) for text in spellings]
        return sorted({tokens[0] for tokens in encodings if len(tokens) == 1} or {encodings[0][0]})
