"""What an adapter makes of a long shot."""

from dataclasses import replace

from ..notes import Note, WarningNote
from ..profiles import WAN, ModelProfile
from ..wan.adapter import AdapterInfo
from .plan import LongShot


def sampled_profile(adapter: AdapterInfo | None, is_miniature: bool) -> ModelProfile:
    """Wan's. The miniature's backbone knows only the length that its adapter does."""
    if not (is_miniature and adapter and adapter.trained_size):
        return WAN
    frames = adapter.trained_size[2]
    return replace(WAN, title="the miniature", trained_frames=frames, usual_frames=frames)


def guidance_notes(adapter: AdapterInfo | None, plan: LongShot) -> list[Note]:
    if adapter is None:
        return []
    unseen = []
    if len(plan.windows) > 1 and "leading_frames" not in adapter.guidance:
        unseen.append("known leading frames")
    has_guide = plan.settings.guide != "none" or plan.stills or plan.settings.loop  # which pins a frame in it
    if has_guide and "guide" not in adapter.guidance:
        unseen.append("a guide")
    if not unseen:
        return []
    return [
        WarningNote(
            f"This adapter was trained without {' or '.join(unseen)}, so it may jump between windows, forget the "
            "scene or miss a pinned picture. Train it with the shipped configs, which add both, or use stock VACE "
            "with no adapter."
        )
    ]
