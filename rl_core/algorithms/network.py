"""What trainers with a neural network share: their state, and one update."""

import copy
import hashlib
import math
from collections.abc import Mapping, Sequence
from typing import Any, Generic, Protocol, TypeVar

import torch
from torch import Tensor, nn
from torch.linalg import vector_norm
from torch.optim import Optimizer

from rl_core import devices, metering
from rl_core.algorithms.trainer import WEIGHTS, Trainer, named, under

Model = TypeVar("Model", bound=nn.Module)


class Memory(Protocol):
    def state(self) -> dict[str, Tensor]: ...

    def load_state(self, state: dict[str, Tensor]) -> None: ...


def frozen(model: Model) -> Model:
    """A copy that no gradient reaches."""
    return copy.deepcopy(model).requires_grad_(False)


def fingerprint(model: nn.Module | None) -> Tensor:
    """The SHA-256 of a frozen model's weights, as a tensor that a checkpoint can hold."""
    digest = hashlib.sha256()
    for weights in model.state_dict().values() if model else ():
        digest.update(weights.cpu().numpy().tobytes())
    return torch.tensor(list(digest.digest()), dtype=torch.uint8)


def _limit_gradient(network: nn.Module) -> float:
    """`clip_grad_norm_` to length 1, without its overhead, which a small network feels."""
    gradients = [weights.grad for weights in network.parameters() if weights.grad is not None]
    length = vector_norm(torch.stack([*map(vector_norm, gradients)] or [torch.zeros(())]))
    if (scale := 1 / (length + 1e-6)) < 1:
        for gradient in gradients:
            gradient.mul_(scale)
    return float(length)


class NetworkTrainer(Trainer, Generic[Model]):
    """A model, its optimisers and a step count. A subclass adds `step()` and `evaluate()`.

    A subclass sets `config` first. `_descend` and `_remaining` are for it to use, and are kept
    from release to release like any public name.

    `companions` are other networks that change in training, such as a critic. They are saved
    under their names, as are `memories`, such as a replay buffer. `parts` are the trainer's keyword
    arguments, None where not given. The networks are moved to the config's `device`.
    """

    def __init__(
        self,
        model: Model,
        optimisers: Sequence[Optimizer],
        companions: Mapping[str, nn.Module] | None = None,
        parts: Mapping[str, Any] | None = None,
        memories: Mapping[str, Memory] | None = None,
    ) -> None:
        self.model = model
        self.steps_done = 0
        self._optimisers, self._parts, self._memories = optimisers, parts or {}, memories or {}
        self._networks: dict[str, nn.Module] = {WEIGHTS: model}
        self._networks |= {f"{name}.": network for name, network in (companions or {}).items()}
        self.device = devices.choose(self.config.device)
        for network in self._networks.values():
            network.to(self.device)

    def state(self) -> dict[str, Tensor]:
        state = {
            prefix + name: value
            for prefix, network in self._networks.items()
            for name, value in network.state_dict().items()
        }
        for number, optimiser in enumerate(self._optimisers):
            for parameter, slots in optimiser.state_dict()["state"].items():
                for slot, value in slots.items():
                    state[f"optimiser.{number}.{parameter}.{slot}"] = value
        for prefix, memory in self._memories.items():
            state |= {f"{prefix}.{name}": value for name, value in memory.state().items()}
        return state

    def load_state(self, state: dict[str, Tensor]) -> None:
        for prefix, network in self._networks.items():
            network.load_state_dict(under(prefix, state))
        for number, optimiser in enumerate(self._optimisers):
            slots: dict[int, dict[str, Tensor]] = {}
            for name, value in under(f"optimiser.{number}.", state).items():
                parameter, slot = name.split(".")
                slots.setdefault(int(parameter), {})[slot] = value.clone()
            optimiser.load_state_dict({**optimiser.state_dict(), "state": slots})
        for prefix, memory in self._memories.items():
            memory.load_state(under(f"{prefix}.", state))

    def custom_parts(self) -> dict[str, str]:
        return named(self._parts)

    def _remaining(self) -> float:
        """Falls from 1 to 0 over the run."""
        return max(1 - self.steps_done / self.schedule_steps(), 0.0)

    def _descend(self, loss: Tensor, learning_rate: float) -> float:
        """One update, with each network's gradient limited to length 1.

        Returns the length of the model's before that.
        """
        for optimiser in self._optimisers:
            optimiser.zero_grad()
        torch.autograd.backward(loss)
        lengths = [_limit_gradient(network) for network in self._networks.values()]
        if not all(map(math.isfinite, (loss.item(), *lengths))):
            raise FloatingPointError(
                f"At step {self.steps_done + 1} the loss ({loss.item()}) or its gradient is not "
                "finite. Check the reward and the loss, or lower the learning rate."
            )
        for optimiser in self._optimisers:
            for group in optimiser.param_groups:
                group["lr"] = learning_rate
            optimiser.step()
        metering.count("updates")
        return lengths[0]
