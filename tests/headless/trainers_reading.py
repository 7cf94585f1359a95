"""Run in a folder of pairs, by a Python that has a trainer's packages: its own parsers read each command of train.sh
and each config, and its own loaders read the pairs into read.npz. Empty files stand in for the weights."""

import argparse
import re
import shlex
import sys
from pathlib import Path

import numpy as np

SCRIPT = Path("train.sh").read_text()
COMMANDS = {Path(name).stem: shlex.split(rest) for name, rest in re.findall(r'"\$TRAINER/(\S+\.py)"(.*)', SCRIPT)}


def ltx(checkout):
    packages = checkout / "packages"
    sys.path[:0] = [str(packages / part) for part in ("ltx-core/src", "ltx-trainer/src", "ltx-trainer/scripts")]
    import process_captions
    import process_dataset
    import process_videos
    import typer.main
    import yaml
    from ltx_trainer.config import LtxTrainerConfig

    given = typer.main.get_command(process_dataset.app).make_context("", COMMANDS["process_dataset"]).params
    listing, buckets = given["dataset_path"], process_videos.parse_resolution_buckets(given["resolution_buckets"])
    roles = process_dataset._resolve_columns(process_videos.detect_dataset_columns(listing))
    for role, name in (("video", "video"), ("reference_video", "reference")):
        for item in process_videos.MediaDataset(listing, roles["video"], roles[role], buckets):
            pixels = (item["video"].permute(1, 2, 3, 0) + 1) * 127.5
            yield f"{Path(item['main_media_relative_path']).stem} {name}", pixels.round().byte().numpy()
    for item in process_captions.CaptionsDataset(listing, roles["caption"], roles["video"]):
        yield f"{Path(item['output_path']).stem} caption", item["prompt"]

    for made_by_preprocessing in ("latents", "reference_latents", "conditions"):
        Path(".precomputed", made_by_preprocessing).mkdir(parents=True)
    config = LtxTrainerConfig(**yaml.safe_load(Path(*COMMANDS["train"]).read_text()))
    assert config.model.model_path == given["model_path"]
    assert "reference_latents" in config.training_strategy.get_data_sources()


def musubi(checkout):
    sys.path.insert(0, str(checkout / "src"))
    import torch

    torch.cuda.current_device = lambda: 0  # it asks this as it is imported
    from musubi_tuner import cache_latents, cache_text_encoder_outputs, wan_cache_latents
    from musubi_tuner import wan_cache_text_encoder_outputs as cache_texts
    from musubi_tuner import wan_train_network as training
    from musubi_tuner.dataset import config_utils

    sys.argv[1:] = COMMANDS["wan_train_network"]
    parser = training.wan_setup_parser(training.setup_parser_common())
    known = set(vars(parser.parse_args()))
    settings = training.read_config_from_file(parser.parse_args(), parser)
    assert set(vars(settings)) == known and training.WAN_CONFIGS[settings.task].is_fun_control
    assert __import__(settings.network_module)
    cache_texts.wan_setup_parser(cache_text_encoder_outputs.setup_parser_common()).parse_args(
        COMMANDS["wan_cache_text_encoder_outputs"]
    )
    wan_cache_latents.wan_setup_parser(cache_latents.setup_parser_common()).parse_args(COMMANDS["wan_cache_latents"])

    generator = config_utils.BlueprintGenerator(config_utils.ConfigSanitizer())
    stated = config_utils.load_user_config(settings.dataset_config)
    blueprint = generator.generate(stated, argparse.Namespace(), architecture="wan")
    for data_set in config_utils.generate_dataset_group_by_blueprint(blueprint.dataset_group).datasets:
        for _, batch in data_set.retrieve_latent_cache_batches(1):
            for item in batch:
                stem = Path(item.item_key).stem.partition("_")[0]
                parts = {"video": item.content, "reference": item.control_content, "caption": item.caption}
                yield from ((f"{stem} {name}", value) for name, value in parts.items())


if __name__ == "__main__":
    Path("models").mkdir()
    for model in re.findall(r"\[ -e (\S+) \]", SCRIPT):
        Path(model).touch()
    np.savez("read.npz", **dict({"ltx": ltx, "musubi": musubi}[sys.argv[1]](Path(sys.argv[2]))))
