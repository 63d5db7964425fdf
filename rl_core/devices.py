"""Choosing where tensors live. A device that was asked for is used, or there is an error."""

from dataclasses import replace
from typing import TYPE_CHECKING, Literal, TypeVar

import torch

from rl_core.errors import InputError

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

__all__: list[str] = []

DeviceName = Literal["cpu", "cuda", "mps", "auto"]
Record = TypeVar("Record", bound="DataclassInstance")
ACCELERATORS = ("cuda", "mps")


def choose(name: str) -> torch.device:
    """`auto` takes the first of CUDA, Apple's MPS and the CPU that works."""
    if name == "auto":
        return torch.device(next((kind for kind in ACCELERATORS if not fault(kind)), "cpu"))
    if reason := fault(name):
        raise InputError(
            f"device: {name} does not work here ({reason}). Set device to cpu or auto, or use a "
            "machine and a build of torch that have it.",
            "device",
        )
    return torch.device(name)


def fault(name: str) -> str | None:
    """Why a device fails at a small sum, if it does. A driver can be listed and still not work."""
    try:
        ones = torch.ones(2, 2).to(name)
        total = (ones @ ones).sum().item()
    except Exception as error:  # which kind depends on the device and on how torch was built
        return str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
    return None if total == 8 else f"it made 8 into {total}"


def moved(record: Record, device: torch.device) -> Record:
    """A `Rollout` or `Transitions` with its tensors on `device`."""
    fields = vars(record).items()
    return replace(record, **{k: v.to(device) for k, v in fields if isinstance(v, torch.Tensor)})
