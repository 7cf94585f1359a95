"""What an adapter makes of a long shot."""

from ..notes import WarningNote
from ..wan.adapter import AdapterInfo
from .plan import LongShot


def window_length(adapter: AdapterInfo | None, is_miniature: bool) -> int:
    """In frames, or 0 for Wan's own. The miniature's backbone knows only the length that its adapter does."""
    return adapter.trained_size[2] if is_miniature and adapter and adapter.trained_size else 0


def guidance_notes(adapter: AdapterInfo | None, plan: LongShot) -> list[str]:
    if adapter is None:
        return []
    unseen = []
    if len(plan.windows) > 1 and "leading_frames" not in adapter.guidance:
        unseen.append("known leading frames")
    if plan.settings.guide != "none" and "guide" not in adapter.guidance:
        unseen.append("a guide")
    if not unseen:
        return []
    return [
        WarningNote(
            f"This adapter was trained without {' or '.join(unseen)}, so it may jump between windows or forget the "
            "scene. Train it with the shipped configs, which add both, or use stock VACE with no adapter."
        )
    ]
