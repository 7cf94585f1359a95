"""Where a Wan's three parts come from. Each part is loaded only when asked for, and kept only by the asker."""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from contextlib import suppress
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import huggingface_hub
import torch
from diffusers import AutoencoderKLWan
from transformers import AutoTokenizer, UMT5EncoderModel

from gtl_core import InputError
from gtl_core.digest import digest
from gtl_core.errors import decoding, first_line
from gtl_core.files import read_text
from gtl_core.wan import miniature
from gtl_core.wan.backbone import Backbone
from gtl_core.wan.experts import BOUNDARY, Expert, expert_in_file_name
from gtl_core.wan.weights import Weights, read_weights

from . import single_files
from .codec import Codec, patch_codec, wan_codec
from .names import to_wan
from .text import WAN_TEXT_LENGTH, TextEncoder, umt5_encoder
from .transformer import Architecture, check_text_to_video

SAMPLED_VALUES = 64
Part = Literal["transformer", "vae", "text_encoder"]


def weights_fingerprint(weights: Weights) -> str:
    """Tells one model from another by a few values of each weight."""
    samples = ([name, weights[name].flatten()[:SAMPLED_VALUES].float().numpy()] for name in sorted(weights))
    return digest(*samples)


class ModelSource(ABC):
    text_length = WAN_TEXT_LENGTH
    reads_prompts = True
    adapter: Path | None = None  # one that comes with the model
    expert: Expert | None = None  # which of Wan 2.2's transformers this is, once `transformers` has told them apart

    @property
    @abstractmethod
    def architecture(self) -> Architecture: ...

    @abstractmethod
    def transformers(self) -> list[ModelSource]:
        """A source for each that is given: Wan 2.1's one, or Wan 2.2's experts, the high-noise one first."""

    @abstractmethod
    def weights(self, dtype: torch.dtype) -> Weights:
        """The transformer's, by Wan's names, as stored; `dtype` is for those that must be converted anyway."""

    @abstractmethod
    def codec(self, device: torch.device, dtype: torch.dtype = torch.float32) -> Codec: ...

    @abstractmethod
    def text_encoder(self, device: torch.device, dtype: torch.dtype, offloaded: bool = False) -> TextEncoder: ...

    @abstractmethod
    def files(self, part: Part) -> list[Path]: ...

    def codec_for_timing(self, device: torch.device, dtype: torch.dtype) -> Codec:
        """As fast as `codec`, and needs no download."""
        return self.codec(device, dtype)

    def fingerprint(self, part: Part) -> str:
        return weights_fingerprint(
            {key: value for path in self.files(part) for key, value in read_weights(path)[0].items()}
        )


class DiffusersFolder(ModelSource):
    transformer_folder = "transformer"

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def _fetch(self, pattern: str) -> None:
        """Makes sure that the model's files that match are in its folder."""

    def _part(self, part: str, pattern: str = "*") -> Path:
        self._fetch(f"{part}/{pattern}")
        if not (self.folder / part).is_dir():
            raise InputError(f"{self.folder} has no {part} folder. Give a whole Wan model in diffusers' layout.")
        return self.folder / part

    def _json(self, path: Path) -> dict[str, Any]:
        with decoding(path, "Download it again."):
            return dict(json.loads(read_text(path)))

    def files(self, part: Part) -> list[Path]:
        folder = self._part(self.transformer_folder if part == "transformer" else part)
        if not (files := sorted(folder.glob("*.safetensors"))):
            raise InputError(f"The model's {folder.name} folder has no .safetensors file. Download it again.")
        return files

    @cached_property
    def architecture(self) -> Architecture:
        config = self._json(self._part(self.transformer_folder, "config.json") / "config.json")
        if not config.get("_class_name", "").startswith("Wan"):
            raise InputError(f"The model is a {config.get('_class_name')}. Use Wan T2V or VACE.")
        check_text_to_video(config["in_channels"], "The model")
        heads, vace_layers = config["num_attention_heads"], tuple(config.get("vace_layers", ()))
        dim = heads * config["attention_head_dim"]
        backbone = Backbone(dim=dim, ffn_dim=config["ffn_dim"], heads=heads, layers=config["num_layers"])
        layers = vace_layers or backbone.adapter_layers
        return Architecture(backbone, config["text_dim"], layers, bool(vace_layers), config["freq_dim"])

    def transformers(self) -> list[ModelSource]:
        if (boundary := self._boundary()) is None:
            return [self]
        high, low = copy(self), copy(self)
        high.expert, low.expert = Expert.named("high_noise", boundary), Expert.named("low_noise", boundary)
        low.transformer_folder = "transformer_2"
        vars(low).pop("architecture", None)
        return [high, low]

    def _boundary(self) -> float | None:
        """The noise level between the two experts, or None for a model of one transformer."""
        self._part("transformer", "config.json")
        with suppress(InputError):  # offline, with a model that was downloaded earlier
            self._fetch("transformer_2/config.json")
        has_second = (self.folder / "transformer_2").is_dir()
        if has_second:
            self._fetch("model_index.json")
        index = self.folder / "model_index.json"
        stated = self._json(index).get("boundary_ratio") if index.exists() else None
        return stated or (BOUNDARY if has_second else None)

    def weights(self, dtype: torch.dtype) -> Weights:
        return {
            to_wan(name): value for path in self.files("transformer") for name, value in read_weights(path)[0].items()
        }

    def codec(self, device: torch.device, dtype: torch.dtype = torch.float32) -> Codec:
        return wan_codec(AutoencoderKLWan.from_pretrained(self._part("vae"), use_safetensors=True), device, dtype)

    def text_encoder(self, device: torch.device, dtype: torch.dtype, offloaded: bool = False) -> TextEncoder:
        tokenizer = AutoTokenizer.from_pretrained(self._part("tokenizer"))
        model = UMT5EncoderModel.from_pretrained(self._part("text_encoder"), dtype=dtype, use_safetensors=True)

        def tokenize(text: str) -> list[int]:
            return tokenizer.encode(text, add_special_tokens=False)

        return umt5_encoder(model, tokenize, tokenizer.eos_token_id, device, offloaded)


class HubModel(DiffusersFolder):
    """Downloads each part when it is first needed, so that a dry run fetches only a few small files."""

    def __init__(self, repository: str) -> None:
        self.repository = repository

    def _fetch(self, pattern: str) -> None:
        try:
            self.folder = Path(huggingface_hub.snapshot_download(self.repository, allow_patterns=pattern))
        except (OSError, ValueError, huggingface_hub.errors.HfHubHTTPError) as error:
            raise InputError(
                f"{self.repository} is not a folder here, and the hub did not give it ({first_line(error)}). "
                'Give "miniature", a diffusers folder, or an id such as Wan-AI/Wan2.1-VACE-1.3B-diffusers.'
            ) from None

    def codec_for_timing(self, device: torch.device, dtype: torch.dtype) -> Codec:
        config = self._json(self._part("vae", "config.json") / "config.json")
        return wan_codec(AutoencoderKLWan.from_config(config), device, dtype)


class SingleFiles(ModelSource):
    """With `low_noise_transformer`, `transformer` is Wan 2.2's high-noise expert."""

    def __init__(
        self, transformer: Path, vae: Path, text_encoder: Path, low_noise_transformer: Path | None = None
    ) -> None:
        self.paths = {"transformer": transformer, "vae": vae, "text_encoder": text_encoder}
        self._low_noise_transformer = low_noise_transformer

    def files(self, part: Part) -> list[Path]:
        return [self.paths[part]]

    @cached_property
    def architecture(self) -> Architecture:
        path = self.paths["transformer"]
        return Architecture.of(single_files.read_stored(path), path.name, single_files.stated_heads(path))

    def transformers(self) -> list[ModelSource]:
        first, second = self.paths["transformer"], self._low_noise_transformer
        if second is None:
            name = expert_in_file_name(first.name)
            return [self if name is None else self.as_expert(Expert.named(name))]
        if expert_in_file_name(first.name) == "low_noise" or expert_in_file_name(second.name) == "high_noise":
            raise InputError(
                f"The high-noise expert is given as {first.name}, and the low-noise one as {second.name}. "
                "Give each in its own place."
            )
        return [self.as_expert(Expert.named("high_noise")), self.as_expert(Expert.named("low_noise"), second)]

    def as_expert(self, expert: Expert, transformer: Path | None = None) -> ModelSource:
        source = SingleFiles(transformer or self.paths["transformer"], self.paths["vae"], self.paths["text_encoder"])
        source.expert = expert
        return source

    def weights(self, dtype: torch.dtype) -> Weights:
        return single_files.read_unscaled(self.paths["transformer"], dtype)

    def codec(self, device: torch.device, dtype: torch.dtype = torch.float32) -> Codec:
        return wan_codec(single_files.load_vae(self.paths["vae"]), device, dtype)

    def text_encoder(self, device: torch.device, dtype: torch.dtype, offloaded: bool = False) -> TextEncoder:
        return single_files.load_text_encoder(self.paths["text_encoder"], device, dtype, offloaded)


class Miniature(SingleFiles):
    """The bundled miniature, or the output folder of a run that trained one."""

    text_length = len(miniature.text_embedding())
    reads_prompts = False

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.paths = {"transformer": folder / miniature.BACKBONE_FILE, "vae": folder / miniature.CODEC_FILE}
        self.adapter = path if (path := folder / miniature.ADAPTER_FILE).exists() else None

    def files(self, part: Part) -> list[Path]:
        return [] if part == "text_encoder" else super().files(part)

    def transformers(self) -> list[ModelSource]:
        return [self]

    def codec(self, device: torch.device, dtype: torch.dtype = torch.float32) -> Codec:
        return patch_codec(miniature.load_codec(self.folder).to(device))

    def text_encoder(self, device: torch.device, dtype: torch.dtype, offloaded: bool = False) -> TextEncoder:
        return lambda prompt: miniature.text_embedding()


def open_model(name: str) -> ModelSource:
    """A folder, a hub id, or the word "miniature"."""
    folder = miniature.BUNDLED if name == "miniature" else Path(name).expanduser()
    if (folder / miniature.CODEC_FILE).exists():
        return Miniature(folder)
    if folder.is_file():
        raise InputError(f"{name} is a single file. Give its VAE and text encoder with it, or a whole model's folder.")
    return DiffusersFolder(folder) if folder.is_dir() else HubModel(name)
