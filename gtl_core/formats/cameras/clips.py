"""Which of a file's animations play: one for each object, where a file holds several takes of it."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from ...errors import InputError
from .source import CameraFile, index_of, listed

ALL = "all"


class AnimationClip(NamedTuple):
    name: str
    targets: frozenset[Hashable]  # what it drives; two clips with a target in common are alternatives


def _asked_for(source: CameraFile, names: Sequence[str]) -> list[int]:
    """The option is one name or number, or several with commas between them."""
    asked = str(source.options.clip or "").strip()
    words = [asked] if asked in names else [word.strip() for word in asked.split(",") if word.strip()]
    indices = [index_of(word, names) for word in words]
    if None not in indices:
        return [index for index in indices if index is not None]
    if asked.casefold() == ALL:
        return list(range(len(names)))
    choices = f"Choose one of {listed(names)}" if names else "It has no animation: unset clip"
    raise InputError(f"{source.name} has no clip {words[indices.index(None)]!r}. {choices}.")


def choose_clips(source: CameraFile, clips: Sequence[AnimationClip]) -> list[int]:
    """The clips that were asked for, then each other one that drives only objects which are still free."""
    names = [clip.name for clip in clips]
    playing = _asked_for(source, names)
    taken = {target for index in playing for target in clips[index].targets}
    passed_over = []
    for index, clip in enumerate(clips):
        if index in playing:
            continue
        if taken.isdisjoint(clip.targets):
            playing.append(index)
            taken |= clip.targets
        else:
            passed_over.append(clip.name)
    if passed_over:
        played = f"Played {listed([names[index] for index in playing])}, and not {listed(passed_over)}."
        source.note(played if source.options.clip else f"{played} Set clip to choose, or to {ALL}.")
    return playing
