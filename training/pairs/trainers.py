"""What each trainer reads beside the pairs. A new trainer is a function and a line in `TRAINERS`.

Every path is relative to the pairs' folder, so that it can be copied to another machine.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import yaml

from gtl_core.guidance.targets import OWN_LTX, OWN_WAN, Target

from .drawing import REFERENCES, VIDEOS, WrittenPair

DATASET, SCRIPT = "dataset.json", "train.sh"
RANK, STEPS, RATE = 32, 3000, 2e-4  # as in Lightricks' own IC-LoRA config
# The video's own layers: its sound is not trained.
LTX_LAYERS = [
    *(f"attn{number}.to_{part}" for number in (1, 2) for part in ("k", "q", "v", "out.0")),
    *("ff.net.0.proj", "ff.net.2"),
]

Files = dict[str, str]  # their text, by name


def _listing(pairs: Sequence[WrittenPair], video: str, reference: str) -> str:
    rows = [{video: pair.video, reference: pair.reference, "caption": pair.caption} for pair in pairs]
    return json.dumps(rows, indent=1) + "\n"


def _script(checkout: str, models: Mapping[str, str], *commands: str) -> str:
    """It stops before any work if a model is missing."""
    lines = [
        "#!/bin/sh",
        f"# In the trainer's own environment, run: sh {SCRIPT} PATH/TO/{checkout}",
        "set -e",
        f'TRAINER=$(cd "${{1:?give the folder of {checkout}}}" && pwd)',
        'cd "$(dirname "$0")"',
        *(f'[ -e {path} ] || {{ echo "Put or link {what} at $PWD/{path}"; exit 1; }}' for path, what in models.items()),
    ]
    return "\n".join([*lines, *commands, ""])


def _ltx(pairs: Sequence[WrittenPair], target: Target) -> Files:
    model, gemma, first = "models/ltx.safetensors", "models/gemma", pairs[0]
    # Every take begins from a photo, so the first frame is always given.
    conditions = [{"type": "reference", "latents_dir": "reference_latents"}, {"type": "first_frame"}]
    shown = [
        {"type": "reference", "video": first.reference, "include_in_output": True},
        {"type": "first_frame", "image_or_video": first.video},
    ]
    config = {
        "model": {"model_path": model, "text_encoder_path": gemma, "training_mode": "lora"},
        "lora": {"rank": RANK, "alpha": RANK, "target_modules": LTX_LAYERS},
        "training_strategy": {
            "name": "flexible",
            "video": {"is_generated": True, "latents_dir": "latents", "conditions": conditions},
        },
        "optimization": {"learning_rate": RATE, "steps": STEPS, "batch_size": 1, "enable_gradient_checkpointing": True},
        "data": {"preprocessed_data_root": ".precomputed"},
        "validation": {
            "samples": [{"prompt": first.caption, "conditions": shown}],
            "video_dims": [*first.size, first.frames],
            "frame_rate": float(first.fps),
            "interval": 250,
            "generate_audio": False,
        },
        "checkpoints": {"interval": 250, "keep_last_n": 3},
        "output_dir": target.model.lora,
    }
    buckets = ";".join(sorted({"{}x{}x{}".format(*pair.size, pair.frames) for pair in pairs}))
    scripts = "$TRAINER/packages/ltx-trainer/scripts"
    script = _script(
        "LTX-2",
        {model: "the LTX-2.3 dev checkpoint", gemma: "the folder of its Gemma text encoder"},
        f'python "{scripts}/process_dataset.py" {DATASET} --resolution-buckets "{buckets}" --skip-audio '
        f"--model-path {model} --text-encoder-path {gemma}",
        f'python "{scripts}/train.py" config.yaml',
    )
    listing = _listing(pairs, "video", "reference_video")
    return {DATASET: listing, "config.yaml": yaml.safe_dump(config, sort_keys=False), SCRIPT: script}


def _toml(values: Mapping[str, object]) -> str:
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in values.items())


def _musubi(pairs: Sequence[WrittenPair], target: Target) -> Files:
    """Its loader brings every video of a data set to one size, whatever `enable_bucket` says. So each size is one."""
    dit, vae, t5, clip = (
        f"models/{name}"
        for name in (
            "fun_control_14B.safetensors",
            "wan_2.1_vae.safetensors",
            "models_t5_umt5-xxl-enc-bf16.pth",
            "models_clip_open-clip-xlm-roberta-large-vit-huge-14.pth",
        )
    )
    sets = [
        {
            "resolution": [width, height],
            "video_directory": f"{VIDEOS}/{width}x{height}",
            "control_directory": f"{REFERENCES}/{width}x{height}",
            "cache_directory": f".precomputed/{width}x{height}",
            "caption_extension": ".txt",
            "frame_extraction": "full",
            "max_frames": max(pair.frames for pair in pairs),
        }
        for width, height in sorted({pair.size for pair in pairs})
    ]
    config = {
        "task": "i2v-14B-FC",  # the only Fun-Control task that is trained with its first frame
        "dit": dit,
        "dataset_config": "dataset.toml",
        **{"sdpa": True, "mixed_precision": "bf16", "fp8_base": True, "gradient_checkpointing": True},
        **{"network_module": "musubi_tuner.networks.lora_wan", "network_dim": RANK, "network_alpha": RANK},
        **{"optimizer_type": "adamw8bit", "learning_rate": RATE, "max_train_steps": STEPS, "seed": 42},
        **{"timestep_sampling": "shift", "discrete_flow_shift": 3.0, "save_every_n_steps": 250},
        **{"output_dir": target.model.lora, "output_name": target.model.lora},
    }
    scripts, shared = "$TRAINER/src/musubi_tuner", "--dataset_config dataset.toml"
    script = _script(
        "musubi-tuner",
        {dit: "Wan2.1-Fun-14B-Control in bf16", vae: "Wan's VAE", t5: "Wan's T5", clip: "Wan's CLIP"},
        f'python "{scripts}/wan_cache_latents.py" {shared} --vae {vae} --clip {clip} --skip_existing',
        f'python "{scripts}/wan_cache_text_encoder_outputs.py" {shared} --t5 {t5} --skip_existing',
        f'accelerate launch --mixed_precision bf16 "{scripts}/wan_train_network.py" --config_file config.toml',
    )
    return {
        DATASET: _listing(pairs, "video_path", "control_path"),
        "dataset.toml": "\n".join(f"[[datasets]]\n{_toml(each)}" for each in sets),
        "config.toml": _toml(config),
        SCRIPT: script,
    }


class Trainer(NamedTuple):
    targets: Mapping[str, Target]  # by what the reference shows
    files: Callable[[Sequence[WrittenPair], Target], Files]


TRAINERS = {"ltx": Trainer(OWN_LTX, _ltx), "musubi": Trainer(OWN_WAN, _musubi)}
