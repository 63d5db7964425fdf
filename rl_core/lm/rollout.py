"""The one record of tokens that every language trainer uses, and its log-probs under a model."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from torch.utils.checkpoint import checkpoint

from rl_core.lm.base import LanguageModel
from rl_core.lm.packing import unpadded
from rl_core.lm.tokenizer import BaseTokenizer


class Author(IntEnum):
    """Who wrote a token."""

    PADDING = 0
    PROMPT = 1
    MODEL = 2
    TOOL = 3


@dataclass(frozen=True)
class Rollout:
    """Prompts with their responses. Each tensor is [responses, tokens].

    `logprobs` holds the log-probability that the sampler gave each of the model's tokens, and 0
    elsewhere. `temperature` travels with it, so that scoring cannot use another by accident.
    """

    tokens: Tensor
    authors: Tensor
    logprobs: Tensor
    temperature: float = 1.0

    @property
    def mask(self) -> Tensor:
        """True on the tokens that the model wrote, its `<end>` included."""
        return self.authors == Author.MODEL

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, rows: Tensor | slice) -> "Rollout":
        return replace(
            self, tokens=self.tokens[rows], authors=self.authors[rows], logprobs=self.logprobs[rows]
        )

    def responses(self, tokenizer: BaseTokenizer) -> list[str]:
        """What the model wrote in each row, as text."""
        written = torch.where(self.mask, self.tokens, tokenizer.end_id)  # decode() drops <end>
        return [tokenizer.decode(row) for row in written.tolist()]

    @classmethod
    def from_text(cls, tokenizer: BaseTokenizer, pairs: Sequence[tuple[str, str]]) -> "Rollout":
        """Given (prompt, response) pairs, as if the model had written each response and ended."""
        tokens, authors = [], []
        for prompt, response in pairs:
            given = tokenizer.encode_prompt(prompt)
            written = tokenizer.encode_response(response)
            tokens.append(torch.tensor(given + written))
            authors.append(
                torch.tensor([Author.PROMPT] * len(given) + [Author.MODEL] * len(written))
            )
        padded = pad_sequence(tokens, batch_first=True, padding_value=tokenizer.pad_id)
        return cls(padded, pad_sequence(authors, batch_first=True), torch.zeros(padded.shape))


def token_logprobs(model: LanguageModel, rollout: Rollout) -> Tensor:
    """log p(token | the tokens before it) where `rollout.mask` is true, and 0 elsewhere.

    A token in the first column, or right after padding, is predicted from nothing and gets 0 too.
    Gradients flow to the model. result: [responses, tokens], aligned with `rollout.tokens`.
    """
    return _in_parts(_logprobs, model, rollout)


def logprobs_and_entropies(model: LanguageModel, rollout: Rollout) -> tuple[Tensor, Tensor]:
    """`token_logprobs`, and in the same layout the entropy of what each token was drawn from."""
    logprobs, entropies = _in_parts(_logprobs_and_entropies, model, rollout).unbind(-1)
    return logprobs, entropies


def token_logits(model: LanguageModel, rollout: Rollout) -> Tensor:
    """Logits of the whole distribution that each token was drawn from, in that token's column.

    They are 0 where `token_logprobs` is. result: [responses, tokens, vocabulary].
    """
    every, nodes, counted = _predictions(model, rollout)
    logits = every.index_select(0, nodes.flatten()).view(*nodes.shape, every.shape[1])
    return functional.pad(logits.where(counted[..., None], 0.0), (0, 0, 1, 0))


def _in_parts(
    score: Callable[[LanguageModel, Rollout], Tensor], model: LanguageModel, rollout: Rollout
) -> Tensor:
    """A large model reads a few rows at a time, so that a batch of any size fits in memory.

    Only the last part keeps its activations. The backward pass computes the others' again.
    """
    *early, last = _parts(model, rollout)
    scores = [checkpoint(score, model, part, use_reentrant=False) for part in early]
    return torch.cat([*scores, score(model, last)])


def _parts(model: LanguageModel, rollout: Rollout) -> Iterator[Rollout]:
    start = 0
    if model.scored_at_once:
        rows = unpadded(rollout.tokens[:, :-1], _read(rollout))
        for row in range(1, len(rows)):
            if model.tokens_read(rows[start : row + 1]) > model.scored_at_once:
                yield rollout[start:row]
                start = row
    yield rollout[start:]


def _logprobs(model: LanguageModel, rollout: Rollout) -> Tensor:
    return _chosen(rollout, *_predictions(model, rollout))


def _logprobs_and_entropies(model: LanguageModel, rollout: Rollout) -> Tensor:
    every, nodes, counted = _predictions(model, rollout)
    entropies = -(every.exp() * every).sum(dim=-1).gather(0, nodes.flatten()).view_as(nodes)
    aligned = functional.pad(entropies.where(counted, 0.0), (1, 0))
    return torch.stack([_chosen(rollout, every, nodes, counted), aligned], dim=-1)


def _predictions(model: LanguageModel, rollout: Rollout) -> tuple[Tensor, Tensor, Tensor]:
    """Log-probs [nodes, vocabulary], the node that predicts each token, and which tokens count."""
    present = _read(rollout)
    counted = rollout.mask[:, 1:] & present
    logits, nodes = model.predict(rollout.tokens[:, :-1], present, counted)
    return (logits / (rollout.temperature or 1.0)).log_softmax(dim=-1), nodes, counted


def _read(rollout: Rollout) -> Tensor:
    """The state at position t predicts the token at t + 1, so the model's last is never read."""
    before_a_choice = rollout.mask[:, 1:].flip(1).cumsum(dim=1).flip(1) > 0
    return (rollout.authors[:, :-1] != Author.PADDING) & before_a_choice


def _chosen(rollout: Rollout, every: Tensor, nodes: Tensor, counted: Tensor) -> Tensor:
    places = nodes * every.shape[1] + rollout.tokens[:, 1:].where(counted, 0)
    chosen = every.flatten().gather(0, places.flatten()).view_as(places)
    return functional.pad(chosen.where(counted, 0.0), (1, 0))


def joined(rollouts: Sequence[Rollout]) -> Rollout:
    """The rows of several rollouts, sampled at one temperature, as one rollout."""
    width = max(rollout.tokens.shape[1] for rollout in rollouts)

    def stacked(parts: list[Tensor], padding: int = 0) -> Tensor:
        return torch.cat([functional.pad(p, (0, width - p.shape[1]), value=padding) for p in parts])

    return replace(
        rollouts[0],
        tokens=stacked([rollout.tokens for rollout in rollouts]),
        authors=stacked([rollout.authors for rollout in rollouts], Author.PADDING),
        logprobs=stacked([rollout.logprobs for rollout in rollouts]),
    )
