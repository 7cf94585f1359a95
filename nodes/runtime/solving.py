"""A camera solve's progress bar, and its chance to be cancelled."""

from contextlib import AbstractContextManager

import comfy.model_management
import comfy.utils

from ...gtl_core.perception import progress

STEPS = 100


def solve_progress() -> AbstractContextManager[None]:
    bar = comfy.utils.ProgressBar(STEPS)

    def watch(share: float) -> None:
        comfy.model_management.throw_exception_if_processing_interrupted()
        if (done := int(share * STEPS)) != bar.current:
            bar.update_absolute(done)

    return progress.watched_by(watch)
