"""L02's exercises: their cases, and the mistakes that learners make."""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional

from rl_core import maths
from rl_core.lesson.exercise import Exercise, Function, as_numbers


def _pick(table: Tensor, tokens: Tensor) -> Tensor:
    return table.gather(-1, tokens[..., None]).squeeze(-1)


def _shifted(table_of: Callable[[Tensor], Tensor], pad: tuple[int, int] = (1, 0)) -> Function:
    return lambda z, tokens: functional.pad(_pick(table_of(z[:, :-1]), tokens[:, 1:]), pad)


def _unshifted(logits: Tensor, tokens: Tensor) -> Tensor:
    return _pick(logits.log_softmax(dim=-1), tokens)


_LOGITS = [
    [[2.0, 0.0, 1.0], [0.0, 3.0, -1.0], [1.0, 1.5, 0.0], [0.5, 0.0, 2.0]],
    [[0.0, 1.0, -2.0], [4.0, 0.0, 1.0], [-1.0, 0.0, 2.5], [1.0, 3.0, 0.0]],
]
_NEXT_TOKEN_LOGPROBS = Exercise(
    maths.next_token_logprobs,
    cases=[
        (torch.tensor([[[1.0, 0.0], [0.0, 2.0], [3.0, 0.0]]]), torch.tensor([[0, 1, 1]])),
        (torch.tensor(_LOGITS, requires_grad=True), torch.tensor([[0, 2, 1, 1], [1, 0, 0, 2]])),
    ],
    draw=lambda d: (d.numbers(d.rows, d.columns, 3).requires_grad_(), d.indices(3)),
    mistakes={
        "no_shift": (_unshifted, lambda z, t: functional.pad(_unshifted(z, t)[:, 1:], (1, 0))),
        "backwards": lambda z, t: functional.pad(_unshifted(z[:, 1:], t[:, :-1]), (1, 0)),
        "no_first_column": _shifted(lambda z: z.log_softmax(dim=-1), pad=(0, 0)),
        "padded_at_end": _shifted(lambda z: z.log_softmax(dim=-1), pad=(0, 1)),
        "raw_logits": _shifted(lambda z: z),
        "no_log": _shifted(lambda z: z.softmax(dim=-1)),
        "wrong_axis": _shifted(lambda z: z.log_softmax(dim=1)),
    },
)


def _masked(logprobs: list[list[float]], mask: list[list[int]]) -> tuple[Tensor, Tensor]:
    return torch.tensor(logprobs, requires_grad=True), torch.tensor(mask).bool()


_SFT_LOSS = Exercise(
    maths.sft_loss,
    cases=[
        _masked([[0.0, -5.0, -1.0, -2.0]], [[0, 0, 1, 1]]),
        _masked([[0.0, -1.0, -1.0, -1.0], [0.0, -4.0, -3.0, -9.0]], [[0, 1, 1, 1], [0, 0, 1, 0]]),
    ],
    draw=lambda d: (d.logprobs().requires_grad_(), d.mask()),
    mistakes={
        "sign": lambda logprobs, mask: logprobs[mask].mean(),
        "no_mask": lambda logprobs, mask: -logprobs.mean(),
        "every_column_counted": lambda logprobs, mask: -(logprobs * mask).mean(),
        "per_response": lambda logprobs, mask: -maths.masked_mean(logprobs, mask).mean(),
        "summed": (
            lambda logprobs, mask: -logprobs[mask].sum(),
            lambda logprobs, mask: -logprobs[mask].sum() / len(mask),
        ),
    },
)


def _mask(ended: Callable[[Tensor, Tensor], Tensor]) -> Function:
    """`ended` takes the end tokens and the columns after the prompt, and marks what is over."""

    def mask(tokens: Tensor, prompt_lengths: Tensor, end_id: int) -> Tensor:
        after_prompt = torch.arange(tokens.shape[1]) >= prompt_lengths[:, None]
        return after_prompt & ~ended((tokens == end_id).long(), after_prompt)

    return mask


_RESPONSE_MASK = Exercise(
    maths.response_mask,
    cases=[
        (torch.tensor([[7, 21, 22, 1, 1, 1]]), torch.tensor([1]), 1),
        (torch.tensor([[7, 8, 21, 0, 9, 0], [7, 8, 9, 21, 1, 23]]), torch.tensor([2, 3]), 0),
        (torch.tensor([[7, 1, 8, 21, 1, 1], [7, 8, 1, 1, 1, 1]]), torch.tensor([3, 2]), 1),
    ],
    draw=lambda d: (d.indices(3), 1 + d.indices(d.columns - 1, d.rows), d.randrange(3)),
    mistakes={
        "end_dropped": (
            _mask(lambda ends, after: ends > 0),
            _mask(lambda ends, after: (ends * after).cumsum(dim=1) > 0),
            _mask(lambda ends, after: ends.cumsum(dim=1) > 0),
        ),
        "padding_kept": _mask(lambda ends, after: ends < 0),
        "end_in_prompt": _mask(lambda ends, after: ends.cumsum(dim=1) > ends),
        "starts_late": lambda tokens, lengths, end: maths.response_mask(tokens, lengths + 1, end),
        "not_bool": as_numbers(maths.response_mask),
    },
)


def _cut(
    keep: Callable[[Tensor, Tensor, float], Tensor] = lambda p, total, top_p: total - p < top_p,
    rescale: bool = True,
    unsort: bool = True,
) -> Function:
    def probabilities(logits: Tensor, temperature: float, top_p: float) -> Tensor:
        ranked, order = (logits / temperature).softmax(dim=-1).sort(dim=-1, descending=True)
        kept = ranked * keep(ranked, ranked.cumsum(dim=-1), top_p)
        kept = kept / kept.sum(dim=-1, keepdim=True) if rescale else kept
        return kept.gather(-1, order.argsort(dim=-1)) if unsort else kept

    return probabilities


def _likelier(p: Tensor) -> Tensor:
    return (p[:, None] * (p[:, None] > p[..., None])).sum(dim=-1)


_CHOICES = torch.tensor([[0.15, 0.5, 0.05, 0.3], [0.02, 0.03, 0.85, 0.1]]).log() + 1
_SAMPLING_PROBABILITIES = Exercise(
    maths.sampling_probabilities,
    cases=[
        (_CHOICES[:1], 1.0, 0.7),
        (_CHOICES, 0.5, 0.9),
        (_CHOICES, 2.0, 0.75),
        (_CHOICES, 1.0, 0.2),
        (torch.tensor([[0.0, 2.0, 1.0]]), 2.0, 1.0),
        (torch.tensor([[2.0, 1.0, 1.0]]).log(), 1.0, 0.5),  # the first token reaches it exactly
    ],
    draw=lambda d: (d.untied(), d.number(0.3, 3), d.number(0.1, 1)),
    mistakes={
        "multiplied": lambda z, heat, top_p: maths.sampling_probabilities(z, 1 / heat, top_p),
        "no_temperature": lambda z, heat, top_p: maths.sampling_probabilities(z, 1.0, top_p),
        "crossing_token_dropped": (
            _cut(lambda p, total, top_p: total <= top_p),
            _cut(lambda p, total, top_p: total < top_p),
            _cut(lambda p, total, top_p: (total <= top_p) | (top_p == 1)),
        ),
        "one_too_many": (
            _cut(lambda p, total, top_p: total - p <= top_p),
            _cut(lambda p, total, top_p: _likelier(p) <= top_p),
        ),
        "not_rescaled": _cut(rescale=False),
        "left_sorted": _cut(unsort=False),
    },
)

EXERCISES = {
    "next_token_logprobs": _NEXT_TOKEN_LOGPROBS,
    "sft_loss": _SFT_LOSS,
    "response_mask": _RESPONSE_MASK,
    "sampling_probabilities": _SAMPLING_PROBABILITIES,
}
