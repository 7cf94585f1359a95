"""What GTL Steer does each time a sampler runs: it draws the guide for that latent, and fits that schedule."""

from dataclasses import dataclass, field, replace
from typing import Any
from weakref import WeakSet

import torch

from ...gtl_core import InputError, Scene, Shot
from ...gtl_core.guidance.drawing import draw, invention_notes
from ...gtl_core.guidance.encode.encoder import Tuning
from ...gtl_core.guidance.fitting import fit_to_sampler
from ...gtl_core.guidance.steering.latents import start_notes, valid_cells, video_size
from ...gtl_core.guidance.steering.schedule import NARROWEST, NoiseRange, Schedule, fit_schedule, moves_a_subject
from ...gtl_core.guidance.targets import Target
from ...gtl_core.notes import Note
from ...gtl_core.shot.window import Window
from ..runtime.feedback import with_progress
from ..runtime.late_notes import LateNotes
from ..runtime.sockets import image_batch
from .sampler_inputs import SamplerInputs
from .steered_sampler import HeldLatents, SteeredSampler

_steered: WeakSet[Scene] = WeakSet()  # by any GTL Steer, so that another's later stage is no mistake


@dataclass(frozen=True)
class EncodedGuide:
    latent: torch.Tensor  # (1, C, t, h, w), as the VAE gives it
    valid: torch.Tensor  # (t, h, w) bool
    blank: torch.Tensor  # (C, h, w): a grey picture's latent
    notes: list[Note]


@dataclass(eq=False)
class Steering:
    """A wrapper of ComfyUI's `outer_sample`, which runs before the model is loaded, so that the VAE has room."""

    scene: Scene
    shot: Shot
    vae: Any
    target: Target
    levels: NoiseRange | str  # a custom one, or the name of one that suits the latent
    least_steps: int
    notes: LateNotes
    _guides: dict[tuple[Any, ...], EncodedGuide] = field(default_factory=dict)  # by shape and rate, for the next seed

    def __call__(
        self,
        executor: Any,
        noise: torch.Tensor,
        latent_image: torch.Tensor,
        sampler: Any,
        sigmas: torch.Tensor,
        denoise_mask: torch.Tensor | None,
        *args: Any,
        latent_shapes: list[torch.Size],
    ) -> torch.Tensor:
        guider = executor.class_obj
        conditioning = guider.conds.get("positive", [{}])[0]
        inputs = SamplerInputs(conditioning, latent_image, denoise_mask, latent_shapes)
        given, hold = sigmas.tolist(), self.target.hold
        assert hold is not None
        if isinstance(self.levels, str):
            for_subjects = moves_a_subject(self.shot) if self.levels == "auto" else self.levels == "subjects"
            levels = hold.levels(for_subjects, inputs.video_shape, given[-1])
            let_go = max(levels.end, hold.levels(for_subjects, hold.latent).end)  # an earlier stage had another size
        else:
            levels, let_go = self.levels, self.levels.end

        if self._is_later_stage(inputs, given[0], let_go):
            self.notes.add([Note(f"A later stage began at sigma {given[0]:.3f}, and ran freely.")], keep_earlier=True)
        elif not (schedule := fit_schedule(given, levels, self.least_steps, hold.keeps_opening)).held_steps:
            self.notes.add(schedule.notes)
        else:
            guide = self._guide_for(inputs.video_shape, conditioning.get("frame_rate"))
            mismatch = start_notes(guide.latent[0, :, 0], inputs.first_frame(), guide.blank)
            self.notes.add(schedule.notes + guide.notes + mismatch)
            held = _held(guide, inputs, guider.model_patcher.model, schedule, bool(noise.any()))
            sampler = SteeredSampler(sampler, held, schedule, given[0])
            sigmas = sigmas.new_tensor(schedule.sigmas)
            _steered.add(self.scene)
        return executor(noise, latent_image, sampler, sigmas, denoise_mask, *args, latent_shapes=latent_shapes)

    def _is_later_stage(self, inputs: SamplerInputs, sigma: float, let_go: float) -> bool:
        """Whether this sampler refines a take that was steered."""
        has_take = bool(inputs.latent[inputs.generated].any())
        return self.scene in _steered and has_take and sigma < let_go + NARROWEST

    def _guide_for(self, shape: tuple[int, int, int, int], fps: float | None) -> EncodedGuide:
        """`fps` is the rate that the graph has told the model, if it can be told one."""
        if (shape, fps) not in self._guides:
            self._guides[shape, fps] = self._encoded(shape, fps)
        return self._guides[shape, fps]

    def _encoded(self, shape: tuple[int, int, int, int], fps: float | None) -> EncodedGuide:
        profile = replace(self.target.profile, fps=fps or self.target.profile.fps)
        if shape[0] != profile.latent.channels:
            raise InputError(
                f"The sampler's latent has {shape[0]} channels, but GTL Steer's VAE makes {profile.latent.channels}. "
                "Give the sampler a latent, and GTL Steer a VAE, that belong with this model."
            )
        shot, notes = fit_to_sampler(self.shot, profile, *video_size(profile.latent, *shape[1:]))
        guide = draw(self.scene, Window.of(shot), self.target, with_progress)
        shown = self.target.encoder.encode(guide, self.scene, Tuning())
        assert shown.video is not None and shown.mask is not None
        notes += [*self.scene.notes_for(self.shot.resized(*shot.size)), *guide.notes, *invention_notes(shown.invented)]
        latent = self.vae.encode(image_batch(shown.video, shot.frames))
        if latent.shape[1:] != shape:
            raise InputError(
                f"The sampler's latent has the shape {shape}, but the guide was encoded as {tuple(latent.shape[1:])}. "
                "Make the latent with this model's own image-to-video node, and give GTL Steer the same VAE."
            )
        valid = torch.from_numpy(valid_cells(shown.mask, profile.latent))
        blank = self.vae.encode(torch.full((1, shot.height, shot.width, 3), 0.5))[0, :, 0]
        return EncodedGuide(latent, valid, blank, notes)


def _held(guide: EncodedGuide, inputs: SamplerInputs, model: Any, schedule: Schedule, has_noise: bool) -> HeldLatents:
    """Audio, appended guide frames and what a noise mask protects are left as the graph gave them."""
    generated = inputs.generated
    held = inputs.as_sampled(guide.valid) & generated
    whole_video = inputs.as_sampled(torch.ones_like(guide.valid)) & generated
    # A sampler that begins inside the range has a latent of its own. With no noise, that is already steered.
    restarted = whole_video if schedule.skips_ahead else held & has_noise
    normalised = model.latent_format.process_in(guide.latent.float())
    return HeldLatents(inputs.as_sampled(normalised), restarted, held)
