"""A stand-in for a GPU: tensors that compute on the CPU, but refuse to mix with the CPU's.

As on CUDA, a CPU tensor may be an index, a single number or the source of a copy, and nothing else.
As on Apple's MPS, there is no float64, nor any operation that torch's table has no MPS kernel for.
Registering it changes torch for good, so this runs as a process of its own:
`python other_device.py FOLDER RECIPE=SETTINGS_AS_JSON ...` takes a step of each recipe. One that
has more steps is trained, evaluated, stopped and resumed.
"""

import json
import re
import sys
from functools import partial
from importlib.resources import files
from pathlib import Path

import pytest
import safetensors.torch
import torch
import yaml
from small_runs import only_glance
from torch.utils._python_dispatch import TorchDispatchMode, return_and_correct_aliasing
from torch.utils.backend_registration import _setup_privateuseone_for_python_backend

from rl_core import devices, runs
from rl_core.tasks import evaluation

_setup_privateuseone_for_python_backend("other")
DEVICE = torch.device("other", 0)
aten = torch.ops.aten
INDEXING = (aten.index, aten.index_put, aten.index_put_, aten._index_put_impl_)


def operations_without_mps():
    """From torch's own list of each operation's kernels. One with none is built from others."""
    table = files("torchgen") / "packaged/ATen/native/native_functions.yaml"
    entries = yaml.load(table.read_text("utf-8"), yaml.CSafeLoader)
    named = {entry["func"].partition("(")[0]: entry for entry in entries}
    for name, entry in named.items():
        delegate = named.get(entry.get("structured_delegate"), {})
        kernels = " ".join([*entry.get("dispatch", ()), *delegate.get("dispatch", ())])
        if kernels and not re.search(r"\bMPS\b|Composite", kernels):
            yield name


WITHOUT_MPS = set(operations_without_mps())


class Elsewhere(torch.Tensor):
    __torch_function__ = torch._C._disabled_torch_function_impl

    @staticmethod
    def __new__(cls, inner):
        layout = {"strides": inner.stride(), "storage_offset": inner.storage_offset()}
        outer = cls._make_wrapper_subclass(
            cls, inner.shape, dtype=inner.dtype, device=DEVICE, **layout
        )
        outer.inner = inner
        return outer

    @classmethod
    def __torch_dispatch__(cls, operation, types, args=(), kwargs=None):
        return run(operation, args, kwargs or {})

    def tolist(self):
        return self.inner.tolist()

    def __deepcopy__(self, memo):
        return self.detach().clone().requires_grad_(self.requires_grad)


class Factories(TorchDispatchMode):
    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        return run(operation, args, kwargs or {})


def tensors_in(value):
    """torch's own functions for nested values take longer than the operations."""
    if isinstance(value, (list, tuple)):
        return [tensor for item in value for tensor in tensors_in(item)]
    return [value] if isinstance(value, torch.Tensor) else []


def each(kind, change, value):
    if isinstance(value, (list, tuple)):
        return type(value)([each(kind, change, item) for item in value])
    return change(value) if isinstance(value, kind) else value


def run(operation, args, kwargs):
    tensors = tensors_in((args, [*kwargs.values()]))
    there = any(isinstance(tensor, Elsewhere) for tensor in tensors)
    asked = kwargs.get("device")
    if not there and (asked is None or asked.type == "cpu"):
        return operation(*args, **kwargs)
    if operation.overloadpacket in INDEXING:
        tensors = [args[0], *args[2:3]]
    mixed = any(not isinstance(tensor, Elsewhere) and tensor.dim() for tensor in tensors)
    if there and operation.overloadpacket is not aten.copy_ and (mixed or kwargs.get("generator")):
        raise RuntimeError(f"{operation} was given tensors on two devices")
    plain_args, values = each(Elsewhere, lambda tensor: tensor.inner, (args, [*kwargs.values()]))
    plain = dict(zip(kwargs, values, strict=True))
    result = operation(*plain_args, **plain | ({"device": torch.device("cpu")} if asked else {}))
    refuse_what_mps_lacks(operation, result)
    if asked and asked.type == "cpu":
        return result
    if operation._schema.is_mutable and result is not None:
        return kwargs.get("out", args[0])
    wrapped = each(torch.Tensor, Elsewhere, result)
    if operation.is_view:
        return return_and_correct_aliasing(operation, args, kwargs, wrapped)
    return wrapped


def refuse_what_mps_lacks(operation, result):
    if any(tensor.dtype == torch.float64 for tensor in tensors_in(result)):
        raise TypeError(f"{operation} made float64, which MPS lacks")
    if operation.name().removeprefix("aten::") in WITHOUT_MPS:
        raise NotImplementedError(f"{operation} has no kernel for MPS")


def on_one_problem(evaluate, model, task, problems, **options):
    return evaluate(model, task, problems[:1], **options)


if __name__ == "__main__":
    torch.__future__.set_swap_module_params_on_conversion(True)
    torch.autograd.set_multithreading_enabled(False)
    devices.choose = lambda name: DEVICE if name == "cuda" else torch.device(name)
    save = safetensors.torch.save  # it moves a real GPU's tensors itself
    safetensors.torch.save = lambda state, *rest: save(
        {k: v.cpu() for k, v in state.items()}, *rest
    )
    evaluation.evaluate = partial(on_one_problem, evaluation.evaluate)
    only_glance(pytest.MonkeyPatch())
    with Factories():
        with pytest.raises(TypeError, match="float64"):
            torch.ones(2).to(DEVICE).double()
        for number, argument in enumerate(sys.argv[2:]):
            recipe, _, settings = argument.partition("=")
            config = runs.load_recipe(recipe, **json.loads(settings), device="cuda")
            trainer = runs.make_trainer(config)
            assert any(tensor.device == DEVICE for tensor in trainer.state().values()), recipe
            if config.steps == 1:
                trainer.step()
            else:
                runs.train(trainer, run_ := Path(sys.argv[1], str(number)), until=1)
                runs.resume(run_)
