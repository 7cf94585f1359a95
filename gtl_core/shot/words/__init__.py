"""A shot in a cinematographer's words, for the prompt. They come from its moves, or else from its frames."""

from ..model import Shot
from .camera import camera_sentences
from .lens import focus_sentences, lens_sentence
from .subjects import subject_sentences


def describe_shot(shot: Shot, prompt: str = "") -> str:
    """The prompt, followed by what the subjects, the camera and the lens do."""
    prompt = prompt.strip()
    if prompt[-1:].isalnum():
        prompt += "."
    sentences = [prompt, *subject_sentences(shot), *camera_sentences(shot), lens_sentence(shot), *focus_sentences(shot)]
    return " ".join(sentence for sentence in sentences if sentence)
