"""TRL chooses its own device, so its steps are watched for float64 on the CPU."""

import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

from rl_core import runs


class Types(TorchDispatchMode):
    def __init__(self):
        super().__init__()
        self.made = set()

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        result = operation(*args, **kwargs or {})
        self.made |= {getattr(leaf, "dtype", None) for leaf in tree_leaves(result)}
        return result


@pytest.mark.parametrize("method", ["sft", "dpo", "grpo"])
def test_a_step_makes_no_float64_which_apples_gpus_lack(small, method):
    trainer = runs.make_trainer(small(method))
    with Types() as seen:
        trainer.step()
    assert torch.float32 in seen.made
    assert torch.float64 not in seen.made
