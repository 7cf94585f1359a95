"""Where a Wan's three parts come from. Each part is loaded only when asked for, and kept only by the asker."""

import json
from abc import ABC, abstractmethod
from functools import cached_property
from pathlib import Path

import huggingface_hub
import torch
from diffusers import AutoencoderKLWan
from transformers import AutoTokenizer, UMT5EncoderModel

from gtl_core import InputError
from gtl_core.digest import digest
from gtl_core.errors import first_line
from gtl_core.files import read_text
from gtl_core.wan import miniature
from gtl_core.wan.backbone import Backbone
from gtl_core.wan.weights import Weights, read_weights

from . import single_files
from .codec import Codec, patch_codec, wan_codec
from .names import to_wan
from .text import WAN_TEXT_LENGTH, TextEncoder, umt5_encoder
from .transformer import Architecture, check_text_to_video

SAMPLED_VALUES = 64


class Source(ABC):
    text_length = WAN_TEXT_LENGTH
    adapter: Path | None = None  # one that comes with the model

    @property
    @abstractmethod
    def architecture(self) -> Architecture: ...

    @abstractmethod
    def weights(self, dtype: torch.dtype) -> Weights:
        """The transformer's, by Wan's names, as stored; `dtype` is for those that must be converted anyway."""

    @abstractmethod
    def codec(self, device: torch.device) -> Codec: ...

    @abstractmethod
    def text_encoder(self, device: torch.device, dtype: torch.dtype) -> TextEncoder: ...

    @abstractmethod
    def files(self, part: str) -> list[Path]:
        """The weights of "vae" or "text_encoder"."""

    def fingerprint(self, part: str) -> str:
        """Tells one VAE or text encoder from another by a few values of each weight, so that caches never mix them."""
        weights = sorted(item for path in self.files(part) for item in read_weights(path)[0].items())
        return digest(*([name, weight.flatten()[:SAMPLED_VALUES].float().numpy()] for name, weight in weights))


class DiffusersFolder(Source):
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def _part(self, part: str, pattern: str = "*") -> Path:
        if not (self.folder / part).is_dir():
            raise InputError(f"{self.folder} has no {part} folder. Give a whole Wan 2.1 model in diffusers' layout.")
        return self.folder / part

    def files(self, part: str) -> list[Path]:
        if not (files := sorted(self._part(part).glob("*.safetensors"))):
            raise InputError(f"The model's {part} folder has no .safetensors file. Download it again.")
        return files

    @cached_property
    def architecture(self) -> Architecture:
        config = json.loads(read_text(self._part("transformer", "config.json") / "config.json"))
        if not config.get("_class_name", "").startswith("Wan"):
            raise InputError(f"The model is a {config.get('_class_name')}. Use Wan 2.1 T2V or VACE.")
        check_text_to_video(config["in_channels"], "The model")
        heads, vace_layers = config["num_attention_heads"], tuple(config.get("vace_layers", ()))
        dim = heads * config["attention_head_dim"]
        backbone = Backbone(dim=dim, ffn_dim=config["ffn_dim"], heads=heads, layers=config["num_layers"])
        layers = vace_layers or backbone.adapter_layers
        return Architecture(backbone, config["text_dim"], layers, bool(vace_layers), config["freq_dim"])

    def weights(self, dtype: torch.dtype) -> Weights:
        return {
            to_wan(name): value for path in self.files("transformer") for name, value in read_weights(path)[0].items()
        }

    def codec(self, device: torch.device) -> Codec:
        return wan_codec(AutoencoderKLWan.from_pretrained(self._part("vae"), use_safetensors=True).to(device))

    def text_encoder(self, device: torch.device, dtype: torch.dtype) -> TextEncoder:
        tokenizer = AutoTokenizer.from_pretrained(self._part("tokenizer"))
        model = UMT5EncoderModel.from_pretrained(self._part("text_encoder"), dtype=dtype, use_safetensors=True)
        return umt5_encoder(
            model.to(device), lambda text: tokenizer.encode(text, add_special_tokens=False), tokenizer.eos_token_id
        )


class HubModel(DiffusersFolder):
    """Downloads each part when it is first needed, so that a dry run fetches one small file."""

    def __init__(self, repository: str) -> None:
        self.repository = repository

    def _part(self, part: str, pattern: str = "*") -> Path:
        try:
            self.folder = Path(huggingface_hub.snapshot_download(self.repository, allow_patterns=f"{part}/{pattern}"))
        except (OSError, ValueError, huggingface_hub.errors.HfHubHTTPError) as error:
            raise InputError(
                f"{self.repository} is not a folder here, and the hub did not give it ({first_line(error)}). "
                'Give "miniature", a diffusers folder, or an id such as Wan-AI/Wan2.1-VACE-1.3B-diffusers.'
            ) from None
        return super()._part(part)


class SingleFiles(Source):
    def __init__(self, transformer: Path, vae: Path, text_encoder: Path) -> None:
        self.paths = {"transformer": transformer, "vae": vae, "text_encoder": text_encoder}

    def files(self, part: str) -> list[Path]:
        return [self.paths[part]]

    @cached_property
    def architecture(self) -> Architecture:
        path = self.paths["transformer"]
        return Architecture.of(single_files.read_stored(path), path.name, single_files.stated_heads(path))

    def weights(self, dtype: torch.dtype) -> Weights:
        return single_files.read_unscaled(self.paths["transformer"], dtype)

    def codec(self, device: torch.device) -> Codec:
        return wan_codec(single_files.load_vae(self.paths["vae"]).to(device))

    def text_encoder(self, device: torch.device, dtype: torch.dtype) -> TextEncoder:
        return single_files.load_text_encoder(self.paths["text_encoder"], device, dtype)


class Miniature(SingleFiles):
    """The bundled miniature, or the output folder of a run that trained one."""

    text_length = len(miniature.text_embedding())

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.paths = {"transformer": folder / miniature.BACKBONE_FILE, "vae": folder / miniature.CODEC_FILE}
        self.adapter = path if (path := folder / miniature.ADAPTER_FILE).exists() else None

    def files(self, part: str) -> list[Path]:
        return [] if part == "text_encoder" else super().files(part)

    def codec(self, device: torch.device) -> Codec:
        return patch_codec(miniature.load_codec(self.folder).to(device))

    def text_encoder(self, device: torch.device, dtype: torch.dtype) -> TextEncoder:
        return lambda prompt: miniature.text_embedding()


def open_model(name: str) -> Source:
    """A folder, a hub id, or the word "miniature"."""
    folder = miniature.BUNDLED if name == "miniature" else Path(name).expanduser()
    if (folder / miniature.CODEC_FILE).exists():
        return Miniature(folder)
    if folder.is_file():
        raise InputError(f"{name} is a single file. Give its VAE and text encoder with it, or a whole model's folder.")
    return DiffusersFolder(folder) if folder.is_dir() else HubModel(name)


def best_device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
