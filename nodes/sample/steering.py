"""What GTL Steer does each time a sampler runs: it draws the guide for that latent, and fits that schedule."""

from dataclasses import dataclass, field
from typing import Any

import torch

from ...gtl_core import InputError, Scene, Shot
from ...gtl_core.notes import Note
from ...gtl_core.profiles import LatentLayout, ModelProfile
from ...gtl_core.shot.fitting import length_notes
from ...gtl_core.steering.guide import filled_warp, fit_to_sampler, start_notes, valid_cells, video_size
from ...gtl_core.steering.schedule import NARROWEST, NoiseWindow, fit_schedule, size_notes
from ..guide.reproject import Previz
from ..runtime.late_notes import LateNotes
from ..runtime.sockets import image_batch
from .sampler_inputs import SamplerInputs
from .steered_sampler import SteeredSampler, Targets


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
    layout: LatentLayout
    window: NoiseWindow
    least_steps: int
    notes: LateNotes
    profile: ModelProfile | None  # of the model's family, if that is known
    _guides: dict[tuple[int, ...], EncodedGuide] = field(default_factory=dict)  # by shape, for the next seed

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
        given = sigmas.tolist()
        schedule = fit_schedule(given, self.window, self.least_steps)

        if schedule.held_steps:
            guide = self._guide_for(inputs.video_shape)
            mismatch = start_notes(guide.latent[0, :, 0], inputs.first_frame(), guide.blank)
            self.notes.add(schedule.notes + guide.notes + mismatch)
            targets = _targets(guide, inputs, guider.model_patcher.model, schedule.skips_to_window, bool(noise.any()))
            sampler = SteeredSampler(sampler, targets, schedule.held_steps, given[0])
            sigmas = sigmas.new_tensor(schedule.sigmas)
        elif self._is_later_stage(inputs, given[0]):
            note = Note(f"A later stage began at sigma {given[0]:.3f}, below the window, and ran freely.")
            self.notes.add([note], keep_earlier=True)
        else:
            self.notes.add(schedule.notes)
        return executor(noise, latent_image, sampler, sigmas, denoise_mask, *args, latent_shapes=latent_shapes)

    def _is_later_stage(self, inputs: SamplerInputs, sigma: float) -> bool:
        """Whether this sampler refines a take, with a model that has already steered one."""
        has_take = bool(inputs.latent[inputs.generated].any())
        return bool(self._guides) and has_take and sigma < self.window.end + NARROWEST

    def _guide_for(self, shape: tuple[int, int, int, int]) -> EncodedGuide:
        if shape not in self._guides:
            self._guides[shape] = self._encoded(shape)
        return self._guides[shape]

    def _encoded(self, shape: tuple[int, int, int, int]) -> EncodedGuide:
        if shape[0] != self.layout.channels:
            raise InputError(
                f"The sampler's latent has {shape[0]} channels, but GTL Steer's VAE makes {self.layout.channels}. "
                "Give the sampler a latent, and GTL Steer a VAE, that belong with this model."
            )
        shot, notes = fit_to_sampler(self.shot, *video_size(self.layout, *shape[1:]))
        shot.check_fits_in_memory()
        notes += length_notes(shot.frames, self.profile) if self.profile else []
        previz = Previz(self.scene, shot)
        video, holes = filled_warp(previz, shot)
        latent = self.vae.encode(image_batch(video, shot.frames))
        if latent.shape[1:] != shape:
            raise InputError(
                f"The sampler's latent has the shape {shape}, but the guide was encoded as {tuple(latent.shape[1:])}. "
                "Make the latent with this model's own image-to-video node, and give GTL Steer the same VAE."
            )
        valid = torch.from_numpy(valid_cells(holes, self.layout))
        blank = self.vae.encode(torch.full((1, shot.height, shot.width, 3), 0.5))[0, :, 0]
        return EncodedGuide(latent, valid, blank, notes + previz.notes + size_notes(self.window, shape))


def _targets(guide: EncodedGuide, inputs: SamplerInputs, model: Any, skips_to_window: bool, has_noise: bool) -> Targets:
    """Audio, appended guide frames and what a noise mask protects are left as the graph gave them."""
    generated = inputs.generated
    held = inputs.as_sampled(guide.valid) & generated
    whole_video = inputs.as_sampled(torch.ones_like(guide.valid)) & generated
    # A sampler that begins inside the window has a latent of its own. With no noise, that is already steered.
    restarted = whole_video if skips_to_window else held & has_noise
    normalised = model.latent_format.process_in(guide.latent.float())
    return Targets(inputs.as_sampled(normalised), restarted, held)
