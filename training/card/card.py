"""A folder to upload as it is: the adapter, a README with its card, a sample, and a workflow that loads it."""

import json
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from PIL import Image

from gtl_core.files import replacing_set, set_aside
from gtl_core.formats.video import write_video
from gtl_core.render.spec import SPEC
from gtl_core.wan import miniature
from gtl_core.wan.adapter import Adapter, AdapterInfo, save_adapter
from gtl_core.wan.backbone import PUBLISHED
from gtl_core.wan.conditions import condition
from gtl_core.wan.experts import model_title

from .. import photograph
from ..clips import ClipInfo
from ..evaluation.report import TITLES, Report
from ..model.generation import VideoModel
from ..model.sampling import Sampling
from ..model.sources import Miniature, ModelSource, weights_fingerprint
from ..pages import write_page
from . import workflow
from .credits import UNKNOWN, Credit, Origin, chosen_weights, credits_of

FOLDER, README, SAMPLE, WORKFLOW = "share", "README.md", "sample.mp4", "workflow.json"


@dataclass(frozen=True)
class Card:
    adapter: Adapter
    source: ModelSource
    sizes: Sequence[tuple[int, int]]
    settings: Sampling
    continues: bool  # whether the run began from another adapter

    @cached_property
    def name(self) -> str:
        """Its end tells it from other people's adapters, in the one folder that ComfyUI keeps them in."""
        info = self.adapter.info
        model = "miniature" if self._is_miniature else info.backbone.name if self._is_published else "wan"
        words = [model, *filter(None, [info.expert_name]), *sorted(info.controls)]
        return "-".join(["gtl", *words, weights_fingerprint(dict(self.adapter.weights))[:8]]).replace(" ", "-").lower()

    @property
    def _is_miniature(self) -> bool:
        return isinstance(self.source, Miniature)

    @property
    def _is_published(self) -> bool:
        return self.adapter.info.backbone in PUBLISHED.values()

    @property
    def _adapter_file(self) -> str:
        return f"{self.name}/{miniature.ADAPTER_FILE}" if self._is_miniature else f"{self.name}.safetensors"

    @property
    def info(self) -> AdapterInfo:
        """A person names the stages, so they are numbered instead."""
        info = self.adapter.info
        stages = (stage.model_copy(update={"name": str(number)}) for number, stage in enumerate(info.stages, 1))
        return info.model_copy(update={"stages": tuple(stages)})

    @property
    def loaded(self) -> str:
        """What the workflow's loader names."""
        return self.name if self._is_miniature else self._adapter_file

    @property
    def models(self) -> list[str]:
        return [] if self._is_miniature else workflow.model_files(self.info, self.source.architecture.has_vace)

    @property
    def loads_in_comfyui(self) -> bool:
        """The nodes do not draw the ablations."""
        return self.info.spec == SPEC

    def is_in(self, run: Path) -> bool:
        return all((run / FOLDER / name).exists() for name in (README, self._adapter_file))

    def sample(self, model: VideoModel) -> np.ndarray:
        """The grid beside the take. It is of a public photograph, since a held-out clip is the person's footage."""
        shot, prompts = workflow.sample_shot(self.info), (workflow.PROMPT, workflow.NEGATIVE_PROMPT)
        context = model.context(photograph.motorcycle().image, shot)
        take = model.decode(model.sample(context, prompts, self.settings, seed=0))
        return np.concatenate([condition("camera", shot, SPEC), take], axis=2)

    def write(
        self, run: Path, clips: Mapping[Path, ClipInfo], report: Report | None, sample: np.ndarray | None
    ) -> Path:
        """`clips` are those that it was trained on. An earlier card may have been edited, so it is set aside."""
        set_aside(run, [run / FOLDER])
        with replacing_set(run / FOLDER) as folder:
            save_adapter(replace(self.adapter, info=self.info), folder / self._adapter_file)
            if isinstance(self.source, Miniature):
                for name in (miniature.BACKBONE_FILE, miniature.CODEC_FILE):
                    shutil.copyfile(self.source.folder / name, folder / self.name / name)
            if sample is not None:
                write_video(sample, folder / SAMPLE, workflow.FPS)
            if self.loads_in_comfyui:
                graph = workflow.workflow(self.info, self.loaded, self.models, self.settings)
                (folder / WORKFLOW).write_text(json.dumps(graph, indent=1) + "\n", encoding="utf-8")
                Image.fromarray(photograph.motorcycle().image).save(folder / workflow.PHOTO, compress_level=1)
            origins = (Origin(info.source, chosen_weights(place.parent)) for place, info in clips.items())
            facts = {"card": self, "report": report, "used": credits_of(origins), "has_sample": sample is not None}
            write_page("card.md", folder / README, **facts, titles=TITLES, workflow=workflow, photograph=photograph)
        return run / FOLDER

    @property
    def bases(self) -> list[Credit]:
        info = self.adapter.info
        kind = "VACE" if self.source.architecture.has_vace else "T2V"
        if self._is_miniature:
            backbone = Credit(f"A miniature, {info.backbone.name}", "included here", True)
        elif self._is_published:
            title = f"{model_title(info.expert_name)}, {info.backbone.name.removeprefix('Wan ')} {kind}"
            backbone = Credit(title, "Apache-2.0; a fine-tune of it may add terms", True)
        else:
            backbone = Credit(f"An unpublished {kind} model, {info.backbone.name}", UNKNOWN, None)
        return [backbone, *[Credit("An earlier adapter, and its data", UNKNOWN, None)] * self.continues]
