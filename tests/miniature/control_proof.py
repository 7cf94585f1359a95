"""Does a miniature obey its shot? Each measure samples unseen clips with their own control and with a shuffled one.

python tests/miniature/control_proof.py [--model FOLDER] [--adapter FILE] [--sheet PICTURE.png]
"""

import argparse
import json
from contextlib import nullcontext
from dataclasses import replace

import cv2
import numpy as np
import torch
from PIL import Image

from gtl_core import Scene, Shot, apply_bokeh, moves
from gtl_core.guidance.drawing import draw
from gtl_core.guidance.encode import vace
from gtl_core.wan.adapter import load_adapter
from gtl_core.wan.context import VaceControl, as_float, build_context
from gtl_training.cache.augment import focus_planes
from gtl_training.model.sampling import Phase, Sampling, denoise, guided_velocity, noise_for
from gtl_training.model.sources import open_model
from gtl_training.model.transformer import build
from gtl_training.synthesis.random_shots import PRESETS, random_camera
from gtl_training.synthesis.synth import film, random_footage

UNSEEN = 1000  # a seed; training used 1
EMPTY_ROOMS = replace(PRESETS["miniature"], subject_counts=(0,), shared_moves=0)
ONE_SUBJECT = replace(EMPTY_ROOMS, subject_counts=(1,))


class Sampler:
    def __init__(self, model="miniature", adapter=None):
        source, cpu = open_model(model), torch.device("cpu")
        self.adapter, self.codec = load_adapter(adapter or source.adapter), source.codec(cpu)
        self.model = build(source.architecture, source.weights(torch.float32) | self.adapter.weights, torch.float32)
        self.text = source.text_encoder(cpu, torch.float32)("")
        self.rows = []  # for a contact sheet

    def __call__(self, photos, shots, guides=None):
        spec, takes = self.adapter.info.spec, zip(photos, shots, guides or [None] * len(shots), strict=True)
        context = torch.stack(
            [build_context(self.codec.encode, photo, shot, spec, guide) for photo, shot, guide in takes]
        )
        text = self.text.expand(len(context), -1, -1)
        settings = Sampling(shift=self.adapter.info.shift)
        velocity = guided_velocity(self.model, context, text, text, settings)
        latents = denoise([Phase(0, nullcontext(velocity))], noise_for(context, 0), settings)
        return np.stack([self.codec.decode(latent) for latent in latents])

    def show(self, *rows):
        self.rows += [np.hstack(row[:16]) for row in rows]


def shuffled(items):
    return [*items[1:], items[0]]


def psnr(videos, truth):
    """The mean over clips, in dB, leaving out the first frame, which is given."""
    errors = np.square(videos[:, 1:].astype(float) - truth[:, 1:]).mean(axis=(1, 2, 3, 4))
    return float(np.mean(10 * np.log10(255**2 / errors)))


def flow(video):
    """(H, W, 2): Farnebäck's optical flow, summed over the clip."""
    greys = [cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY) for frame in video]
    steps = (
        cv2.calcOpticalFlowFarneback(*greys[i : i + 2], None, 0.5, 2, 15, 3, 5, 1.1, 0) for i in range(len(video) - 1)
    )
    return sum(steps)


def cosine(one, other):
    return float(np.vdot(one, other) / (np.linalg.norm(one) * np.linalg.norm(other)))


def seam_ratio(videos):
    """Mean step between pixels across the borders of 8x8 patches, over that elsewhere: 1 has no blocks."""
    steps = np.abs(np.diff(videos.astype(float), axis=3)).mean(axis=(0, 1, 2, 4))
    return float(steps[7::8].mean() / np.delete(steps, np.s_[7::8]).mean())


def camera(sampler, clips):
    truth, shots = np.stack([clip.video for clip in clips]), [clip.shot for clip in clips]
    own, other = sampler(truth[:, 0], shots), sampler(truth[:, 0], shuffled(shots))
    sampler.show(truth[:, 0], truth[:, -1], own[:, -1])
    true_flows = list(map(flow, truth))
    return {
        "psnr": psnr(own, truth),
        "psnr_shuffled": psnr(other, truth),
        "psnr_frozen": psnr(truth[:, :1].repeat(truth.shape[1], axis=1), truth),
        "flow_cosine": float(np.mean(list(map(cosine, map(flow, own), true_flows)))),
        "flow_cosine_shuffled": float(np.mean(list(map(cosine, map(flow, other), true_flows)))),
        "seam_ratio": seam_ratio(own),
    }


def mixed_paths(sampler, count):
    return camera(sampler, [random_footage(EMPTY_ROOMS, UNSEEN, index) for index in range(count)])


def curved_paths(sampler, count):
    """Paths that stray at least 15 cm from their chord."""
    random, clips = np.random.default_rng(UNSEEN), []
    while len(clips) < count:
        shot = random_camera(random, EMPTY_ROOMS)
        positions = shot.camera_to_world[:, :3, 3]
        if np.linalg.norm(np.cross(positions, positions[-1]), axis=1).max() > 0.15 * np.linalg.norm(positions[-1]):
            clips.append(film(shot, EMPTY_ROOMS, random))
    return camera(sampler, clips)


def zoom_or_dolly(sampler, count):
    """A push-in, and the zoom that enlarges the far wall's centre by as much, in the same room and with no boxes.
    Only parallax tells their pictures apart. How often is each pair of samples nearer to its own pair of truths?"""
    still, dollies, zooms = Shot.still(64, 64, 9, 8, focal_length=30), [], []
    for index in range(count):
        dolly = film(moves.Dolly(metres=1.1).apply(still), EMPTY_ROOMS, np.random.default_rng([UNSEEN, index]))
        wall = float(dolly.depth[0, 32, 32])
        zoomed = moves.Zoom(focal_length=30 * wall / (wall - 1.1)).apply(still)
        dollies.append(dolly)
        zooms.append(film(zoomed, EMPTY_ROOMS, np.random.default_rng([UNSEEN, index])))
    truths = [np.stack([clip.video for clip in clips]) for clips in (dollies, zooms)]
    samples = [sampler(truths[0][:, 0], [clip.shot for clip in clips]) for clips in (dollies, zooms)]
    # The pairing with the smaller squared error is the one whose differences point the same way.
    agreement = ((samples[0].astype(float) - samples[1]) * (truths[0].astype(float) - truths[1])).sum(axis=(1, 2, 3, 4))
    return {"told_apart": float(np.mean(agreement > 0))}


def _chroma(pictures):
    return pictures / (pictures.sum(axis=-1, keepdims=True) + 30.0)


def _centres(weights):
    """(..., H, W) to (..., 2); the picture's middle where there is nothing."""
    weights = weights + 1e-9
    return (
        np.stack([weights.sum(axis=axis) @ np.arange(64) for axis in (-2, -1)], -1)
        / weights.sum(axis=(-2, -1))[..., None]
    )


def boxes(sampler, count):
    """The subject is found by its colour. Its error is in percent of the diagonal (Eq. 6), against the true mask's.
    A shuffled shot keeps its camera and takes another clip's box."""
    clips = [random_footage(ONE_SUBJECT, UNSEEN, index) for index in range(count)]
    truth, masks = np.stack([clip.video for clip in clips]), np.stack([clip.masks == 1 for clip in clips])
    shots = [clip.shot for clip in clips]
    swapped = [replace(shot, objects=other.objects) for shot, other in zip(shots, shuffled(shots), strict=True)]
    colors = np.stack([_chroma(video[0])[mask[0]].mean(axis=0) for video, mask in zip(truth, masks, strict=True)])
    tints = (colors - colors.mean(axis=1, keepdims=True))[:, None, None, None]
    in_view = masks.any(axis=(2, 3))

    def error(videos):
        found = (_chroma(videos) * tints).sum(axis=-1) / np.square(tints).sum(axis=-1) > 0.5
        distances = np.linalg.norm(_centres(found) - _centres(masks), axis=-1)
        return float(100 * distances[:, 1:][in_view[:, 1:]].mean() / np.hypot(64, 64))

    own = sampler(truth[:, 0], shots)
    sampler.show(truth[:, 0], truth[:, -1], own[:, -1])
    return {
        "centre_error": error(own),
        "centre_error_shuffled": error(sampler(truth[:, 0], swapped)),
        "centre_error_of_true_video": error(truth),
        "psnr": psnr(own, truth),
    }


def _detail(video, region):
    """The root mean square of the gradient over a region of the last two frames."""
    gradients = np.gradient(video[-2:].astype(float), axis=(1, 2))
    return np.sqrt(sum(np.square(gradient).sum(axis=-1)[region[-2:]].mean() for gradient in gradients))


def focus(sampler, count):
    """From a sharp photo, the aperture opens on the subject or on the wall. A plane's sharpness is the share of its
    detail that is left, against a sample of the same shot and noise with no blur."""
    random, clips, index = np.random.default_rng(UNSEEN), [], 0
    while len(clips) < count:
        clip, index = random_footage(ONE_SUBJECT, UNSEEN + 1, index), index + 1
        if clip.masks[-2:].mean(axis=(1, 2)).min() > 0.03:
            clips.append(clip)
    on_subject = random.permutation(count) % 2 == 0

    def focused(clip, subject):
        near, far = focus_planes(clip.depth, clip.shot, random)
        opening = moves.Dolly(end=0.7).progress(clip.shot)
        return replace(
            clip.shot, focus_distance=1 / (near if subject else far), bokeh_strength=opening * 6.5 / (near - far).mean()
        )

    def grown(masks, pixels):
        return np.stack([cv2.dilate(mask, np.ones((2 * pixels + 1,) * 2, np.uint8)) > 0 for mask in masks])

    photos = [clip.video[0] for clip in clips]
    sharp = sampler(photos, [clip.shot for clip in clips])

    def share_right(videos, references):
        right = []
        for video, reference, clip, subject in zip(videos, references, clips, on_subject, strict=True):
            kept = [
                _detail(video, part) / _detail(reference, part)
                for part in (grown(clip.masks, 2), ~grown(clip.masks, 8))
            ]
            right.append((kept[0] > kept[1]) == subject)
        return float(np.mean(right))

    shots = list(map(focused, clips, on_subject))
    own = sampler(photos, shots)
    truth = [apply_bokeh(clip.video, clip.depth, shot) for clip, shot in zip(clips, shots, strict=True)]
    coded = [
        [sampler.codec.decode(sampler.codec.encode(as_float(v))) for v in vs]
        for vs in (truth, [c.video for c in clips])
    ]
    sampler.show(photos, [video[-1] for video in truth], own[:, -1])
    return {
        "asked_plane_sharper": share_right(own, sharp),
        "asked_plane_sharper_shuffled": share_right(
            sampler(photos, list(map(focused, clips, shuffled(on_subject)))), sharp
        ),
        "asked_plane_sharper_in_coded_truth": share_right(*coded),
    }


def guides(sampler, count):
    """PSNR over the last four frames, which are never given, with each kind of help."""
    clips = [random_footage(EMPTY_ROOMS, UNSEEN, index) for index in range(count)]
    truth, shots = np.stack([clip.video for clip in clips]), [clip.shot for clip in clips]
    warps = [draw(Scene(clip.video[0], clip.depth[0].astype(np.float32)), clip.shot) for clip in clips]

    def after_five_frames(video):
        holes = np.broadcast_to(np.arange(9)[:, None, None] >= 5, video.shape[:3]).copy()
        return VaceControl(np.where(holes[..., None], np.uint8(128), video), holes)

    given = {
        "photo_alone": None,
        "leading_frames": list(map(after_five_frames, truth)),
        "hinted_warp": list(map(vace.hinted, warps)),
        "kept_warp": list(map(vace.kept, warps)),
    }
    coded = np.stack([sampler.codec.decode(sampler.codec.encode(as_float(video))) for video in truth])
    takes = {name: sampler(truth[:, 0], shots, each) for name, each in given.items()} | {"coded_truth": coded}
    return {name: psnr(videos[:, 4:], truth[:, 4:]) for name, videos in takes.items()}


MEASURES = {measure.__name__: measure for measure in (mixed_paths, curved_paths, zoom_or_dolly, boxes, focus, guides)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="miniature")
    parser.add_argument("--adapter")
    parser.add_argument("--clips", type=int, default=128)
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    parser.add_argument("--sheet", help="rows of photos, true last frames and sampled last frames")
    arguments = parser.parse_args()
    sampler = Sampler(arguments.model, arguments.adapter)
    for name in arguments.only:
        print(
            name, json.dumps({key: round(value, 3) for key, value in MEASURES[name](sampler, arguments.clips).items()})
        )
    if arguments.sheet:
        Image.fromarray(np.vstack(sampler.rows)).save(arguments.sheet)
