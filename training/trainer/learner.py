"""One stage's model and optimisers: what is trained, one update, and the state to carry on from."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

import torch
from accelerate import Accelerator, DistributedType
from torch.autograd.graph import save_on_cpu
from torch.nn.parallel import DistributedDataParallel

from gtl_core.render.conditions.streams import STREAMS
from gtl_core.wan.context import slot_channels
from gtl_core.wan.weights import Weights

from ..model import low_memory
from ..model.names import to_wan
from ..model.transformer import Architecture, build, is_adapter, predict
from . import lora, sharding
from .base_model import DTYPES
from .config import Config, Stage
from .optimizer import make_optimizers

Batch = Mapping[str, Any]


class Learner:
    def __init__(
        self,
        accelerator: Accelerator,
        config: Config,
        stage: Stage,
        architecture: Architecture,
        weights: Mapping[str, torch.Tensor],
        streams: Collection[str],
    ) -> None:
        """`streams` are those in use. The others' input weights stay zero, so that the adapter ignores them."""
        self.accelerator, self._config, self._start = accelerator, config, weights
        self._with_adapter = stage.trains == "adapter"
        self._silent = [slot_channels(name) for name in STREAMS if name not in streams and self._with_adapter]
        self.model = build(architecture, weights, DTYPES[config.precision], config.fp8_backbone and self._with_adapter)
        self._unfreeze()
        if config.gradient_checkpointing:
            self.model.enable_gradient_checkpointing()
        self.sharded = accelerator.num_processes > 1 and (
            config.shard or accelerator.distributed_type == DistributedType.FSDP
        )
        if self.sharded:
            self._wrapped = sharding.shard(self.model, accelerator.device, DTYPES[config.precision])
        else:
            self._wrapped = self._replicated()
        self.parameters = {name: value for name, value in self.model.named_parameters() if value.requires_grad}
        self.optimizers = make_optimizers(self.parameters, config.optimizer)

    def _replicated(self) -> Any:
        """On this process's device, and under DDP if there are others."""
        if self._config.offload_blocks:
            low_memory.offload_blocks(self.model, self.accelerator.device)
        low_memory.move_resident(self.model, self.accelerator.device)
        # Every process has read the same frozen weights, and DDP could not send those that are offloaded or in fp8.
        frozen = [name for name, value in self.model.named_parameters() if not value.requires_grad]
        DistributedDataParallel._set_params_and_buffers_to_ignore_for_model(self.model, frozen)
        return self.accelerator.prepare_model(self.model, device_placement=False)

    def _unfreeze(self) -> None:
        """Whatever trains gets an fp32 master copy: at a rate of 5e-5, bf16 would round most updates away."""
        low_rank = self._config.lora_rank if self._with_adapter else None
        for name, value in self.model.named_parameters():
            if is_adapter(name) == self._with_adapter and not (low_rank and name.startswith("vace_blocks")):
                value.data = self._start[to_wan(name)].to(torch.float32, copy=True)
                value.requires_grad_(True)
        if low_rank:
            lora.inject(self.model, low_rank, self._config.seed)

    def losses(self, batch: Batch) -> torch.Tensor:
        """(B,) flow-matching losses: from (1 − σ)x + σε, predict ε − x."""
        latent, noise, sigma, text, context = (
            batch[name].to(self.accelerator.device, non_blocking=True)
            for name in ("latent", "noise", "sigma", "text", "context")
        )
        noisy = torch.lerp(latent, noise, sigma.view(-1, 1, 1, 1, 1))
        offloading = save_on_cpu(pin_memory=latent.is_cuda) if self._config.offload_activations else nullcontext()
        with self.accelerator.autocast(), offloading:
            velocity = predict(self._wrapped, noisy, sigma, text, context if self._with_adapter else None)
        return (velocity - (noise - latent)).square().flatten(1).mean(dim=1)

    def update(self, batches: Sequence[Batch], learning_rate: float) -> tuple[float, float]:
        """One step on this process's micro-batches. If the loss or gradient norm it returns is not finite, on any
        process, nothing was changed."""
        total = torch.zeros((), device=self.accelerator.device)
        for batch in batches:
            waits = batch is not batches[-1] and not self.sharded
            with self.accelerator.no_sync(self._wrapped) if waits else nullcontext():
                loss = self.losses(batch).sum() * self.accelerator.num_processes / self._config.batch_size
                loss.backward()
            total += loss.detach()
        for channels in self._silent:
            sharding.local(self.model.vace_patch_embedding.weight.grad)[:, channels] = 0
        norm = sharding.whole(
            torch.nn.utils.clip_grad_norm_(self.parameters.values(), self._config.optimizer.clip_norm)
        )
        total = self.accelerator.reduce(total, "mean")
        for optimizer in self.optimizers:
            if (total + norm).isfinite():
                optimizer.param_groups[0]["lr"] = learning_rate
                optimizer.step()
            optimizer.zero_grad()
        return total.item(), norm.item()

    @contextmanager
    def evaluating(self) -> Iterator[None]:
        with torch.no_grad(), self.accelerator.autocast():
            yield
        if self.sharded:
            self.model.reshard()

    def _gathered(self, tensors: Mapping[str, torch.Tensor]) -> Weights:
        """Every process must call this, and the main one gets the result."""
        gathered = ((name, sharding.whole(tensor.detach())) for name, tensor in tensors.items())
        return {name: tensor.cpu() for name, tensor in gathered if self.accelerator.is_main_process}

    def result(self) -> Weights:
        """The trained adapter or backbone, whole, by Wan's names."""
        trained = self._gathered(self.parameters)
        start = {name: value for name, value in self._start.items() if is_adapter(name) == self._with_adapter}
        return lora.merged(start, trained)

    def state(self) -> Weights:
        names = {value: name for name, value in self.parameters.items()}
        moments = {
            f"{names[parameter]}/{kind}": value
            for optimizer in self.optimizers
            for parameter, state in optimizer.state.items()
            for kind, value in state.items()
        }
        return self._gathered(self.parameters | moments)

    @torch.no_grad()
    def restore(self, state: Mapping[str, torch.Tensor]) -> None:
        owner = {value: optimizer for optimizer in self.optimizers for value in optimizer.param_groups[0]["params"]}
        for key, stored in state.items():
            name, _, kind = key.partition("/")
            parameter = self.parameters[name]
            value = sharding.placed_like(parameter, stored)
            if kind:
                owner[parameter].state[parameter][kind] = value
            else:
                parameter.copy_(value)
