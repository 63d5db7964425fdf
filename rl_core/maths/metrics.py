"""Scores computed from sampled attempts."""

import torch
from torch import Tensor


def pass_at_k(correct: Tensor, k: int) -> Tensor:
    """1 - C(n - c, k) / C(n, k): the chance that k of n attempts include one of the c right ones.

    An unbiased estimate of pass@k (Chen et al., 2021).
    correct: [problems, n], boolean, with k <= n. result: [problems], on the CPU.
    """
    attempts = correct.shape[1]
    if not 1 <= k <= attempts:
        raise ValueError(f"pass@{k} needs k from 1 to the {attempts} attempts at each problem.")
    wrong = attempts - correct.cpu().sum(dim=1, keepdim=True)
    drawn = torch.arange(k, dtype=torch.float64)
    return 1 - ((wrong - drawn).clamp(min=0) / (attempts - drawn)).prod(dim=1)
