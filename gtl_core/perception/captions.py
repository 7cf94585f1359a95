"""Captions that tell what happens and leave the camera to the Shot (A.1)."""

import re

import numpy as np

from ..errors import InputError
from .language import VisionLanguage, sampled

MOST_WORDS = 225
FRAMES_SHOWN = 8
PROMPT = (
    "These pictures are moments of one continuous scene, earliest first. Write one dense paragraph that tells what "
    "happens in it, from start to finish. Name each person, animal and object that matters, with its look, its place "
    "and what it does, and give the setting and the light. State only what can be seen. Write as a witness who stood "
    "there: say nothing of a camera, a lens, framing, viewpoint, focus or zoom, nor of these pictures. "
    f"Use at most {MOST_WORDS} words."
)
# "Pan", "shot" and "a camera" alone may be things in the scene, so they count only in a film-maker's phrases.
CAMERA_TALK = re.compile(
    r"\b(the camera(?! (in|on) (his|her|their))|camera(work| (angle|move|motion|pan|tilt|shake|position))\w*"
    r"|zoom(s|ed|ing)?[ -](in|out)|(pan|tilt)(s|ned|ning|ed|ing) (slowly )?(left|right|across)|close-?ups?"
    r"|(wide|medium|long|tracking|aerial|overhead|static|dolly|handheld|establishing|crane) (shot|view)"
    r"|(low|high|wide)[ -]angle|bird.s[ -]eye|point of view|viewpoint|depth of field|bokeh|(out of|in|into) focus"
    r"|the (shot|view|perspective|angle) (then )?(shift|change|move|widen|pan|tilt|zoom|follow|remain)\w*)\b",
    re.IGNORECASE,
)


def within_rules(text: str) -> str:
    """Without the sentences on the camera, and cut after the last sentence that fits: models disobey prompts."""
    kept: list[str] = []
    for sentence in re.split(r"(?<=[.!?])\s+", " ".join(text.split())):
        if CAMERA_TALK.search(sentence):
            continue
        if len(kept) + len(sentence.split()) > MOST_WORDS:
            return " ".join(kept or sentence.split()[:MOST_WORDS])
        kept += sentence.split()
    return " ".join(kept)


def write_caption(model: VisionLanguage, video: np.ndarray) -> str:
    if caption := within_rules(model.answer(sampled(video, FRAMES_SHOWN), PROMPT, 2 * MOST_WORDS)):
        return caption
    raise InputError("The caption model said nothing, or spoke only of the camera. Give the video a caption file.")
