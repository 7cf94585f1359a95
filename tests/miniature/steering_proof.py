"""Does steering move the camera of a model that has no adapter? The miniature's backbone is told nothing of the shot.

python tests/miniature/steering_proof.py [--clips 128] [--window START END] [--sheet PICTURE.png]
"""

import argparse
import json
from itertools import pairwise, repeat

import numpy as np
import torch
from control_proof import EMPTY_ROOMS, ONE_SUBJECT, UNSEEN, cosine, flow, psnr, shuffled
from PIL import Image

from gtl_core import Scene
from gtl_core.guidance.drawing import draw
from gtl_core.guidance.steering.hold import held_steps, noised
from gtl_core.guidance.steering.latents import valid_cells
from gtl_core.guidance.steering.schedule import NoiseRange, fit_schedule
from gtl_core.guidance.targets import steered
from gtl_core.profiles import WAN
from gtl_core.shot.window import Window
from gtl_training.model.sources import open_model
from gtl_training.model.transformer import build, predict
from gtl_training.synthesis.synth import random_footage

TARGET = steered(WAN)
WINDOW = TARGET.hold.levels(False, WAN.latent.shape(64, 64, 9))  # GTL Steer's default
SIGMAS = np.linspace(1, 0, 21).tolist()


class Backbone:
    def __init__(self):
        source, cpu = open_model("miniature"), torch.device("cpu")
        self.model = build(source.architecture, source.weights(torch.float32), torch.float32)
        self.codec, self.text = source.codec(cpu), source.text_encoder(cpu, torch.float32)("")

    @torch.no_grad()
    def denoise(self, latent, sigma):
        text = self.text.expand(len(latent), -1, -1)
        return latent - sigma * predict(self.model, latent, sigma.expand(len(latent)), text, None)

    def finish(self, latent, sigmas):
        for sigma, next_sigma in pairwise(sigmas):
            latent = torch.lerp(self.denoise(latent, sigma), latent, next_sigma / sigma)
        return np.stack([self.codec.decode(each) for each in latent])

    def noise(self, count):
        return torch.randn(count, 16, 3, 8, 8, generator=torch.Generator().manual_seed(0))

    def unsteered(self, count):
        return self.finish(self.noise(count), torch.tensor(SIGMAS))

    def steered(self, clips, shots, window):
        """Each clip gives its first frame and that frame's depth, and nothing else."""
        guides, masks = [], []
        for clip, shot in zip(clips, shots, strict=True):
            scene = Scene(clip.video[0], clip.depth[0].astype(np.float32))
            drawn = draw(scene, Window.of(shot), TARGET)
            video, holes = drawn.video(), drawn.holes()
            guides.append(self.codec.encode(torch.tensor(video) / 255))
            masks.append(torch.tensor(valid_cells(holes, WAN.latent)))
        guide, held = torch.stack(guides), torch.stack(masks)[:, None]

        schedule = fit_schedule(SIGMAS, window, least_steps=2)
        sigmas = torch.tensor(schedule.sigmas)
        start = noised(guide, self.noise(len(guide)), sigmas[0])
        *_, (latent, _) = held_steps(self.denoise, start, sigmas[: schedule.held_steps + 1], guide, repeat(held))
        return self.finish(latent, sigmas[schedule.held_steps :])


def measure(backbone, count, window=WINDOW, preset=EMPTY_ROOMS, seed=UNSEEN, sheet=None):
    clips = [random_footage(preset, seed, index) for index in range(count)]
    truth, shots = np.stack([clip.video for clip in clips]), [clip.shot for clip in clips]
    takes = {
        "steered": backbone.steered(clips, shots, window),
        "steered_by_another_shot": backbone.steered(clips, shuffled(shots), window),
        "unsteered": backbone.unsteered(count),
    }
    if sheet:
        rows = [truth[:, 0], truth[:, -1], takes["steered"][:, 0], takes["steered"][:, -1], takes["unsteered"][:, -1]]
        Image.fromarray(np.vstack([np.hstack(row[:16]) for row in rows])).save(sheet)
    true_flows = list(map(flow, truth))
    cosines = {name: float(np.mean(list(map(cosine, map(flow, take), true_flows)))) for name, take in takes.items()}
    return cosines | {"psnr": psnr(takes["steered"], truth)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clips", type=int, default=128)
    parser.add_argument("--window", type=float, nargs=2, default=(WINDOW.start, WINDOW.end))
    parser.add_argument("--subjects", action="store_true", help="with a moving subject in each clip")
    parser.add_argument("--sheet", help="rows of true first and last frames, steered ones, and unsteered last frames")
    arguments = parser.parse_args()
    preset = ONE_SUBJECT if arguments.subjects else EMPTY_ROOMS
    found = measure(Backbone(), arguments.clips, NoiseRange(*arguments.window), preset, sheet=arguments.sheet)
    print(json.dumps({key: round(value, 3) for key, value in found.items()}))
