"""Reading many rows at once, with no padding, and with each shared beginning read only once.

A causal model's state at a token depends only on the tokens up to it. A group's responses share
their prompt, and often much more, so the rows form a tree, and each of its nodes is read once. The
nodes are laid side by side in packs, where a mask lets each see only its own ancestors.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import compress

import torch
from torch import Tensor

_PACK = 64  # nodes. A larger pack repeats fewer prompts, but attention costs its square
_PACKS_AT_ONCE = 128  # this bounds the memory of scoring a large batch


def shared_states(
    read: Callable[[Tensor, Tensor, Tensor], Tensor],
    tokens: Tensor,
    present: Tensor,
    size: int = _PACK,
) -> tuple[Tensor, Tensor]:
    """The hidden state of each node, [nodes, width], and the node of each token, [rows, tokens].

    `read` is a model's. Where `present` is true, `states[nodes]` equals the model's
    `hidden_states(tokens, present)`. Elsewhere the node is 0, and means nothing.
    """
    packs, paths = _packed(unpadded(tokens, present), size)
    width = max(len(pack.tokens) for pack in packs) or 1

    def table(lists: list[list[int]]) -> Tensor:
        padded = [values + [0] * (width - len(values)) for values in lists]
        return torch.tensor(padded).to(tokens.device)

    def states_of(some: list[_Pack]) -> Tensor:
        columns = torch.arange(width, device=tokens.device)
        reader, last = columns[:, None], table([pack.last for pack in some])[:, None, None, :]
        # An unused place attends to itself, since a softmax over nothing would be NaN.
        may_attend = ((columns < reader) & (reader <= last)) | (columns == reader)
        ids, depths = table([pack.tokens for pack in some]), table([pack.depths for pack in some])
        return read(ids, depths, may_attend)

    starts = range(0, len(packs), _PACKS_AT_ONCE)
    states = torch.cat([states_of(packs[start : start + _PACKS_AT_ONCE]) for start in starts])
    nodes = torch.zeros(tokens.shape, dtype=torch.long)
    nodes[present.cpu()] = nodes.new_tensor(
        [pack * width + n for pack, path in paths for n in path]
    )
    return states.flatten(0, 1), nodes.to(tokens.device)


def unpadded(tokens: Tensor, present: Tensor) -> list[list[int]]:
    return [list(compress(*pair)) for pair in zip(tokens.tolist(), present.tolist(), strict=True)]


def count_nodes(rows: list[list[int]]) -> int:
    """Of these rows' tree, were it one pack."""
    (pack,), _ = _packed(rows, sum(map(len, rows)))
    return len(pack.tokens)


@dataclass
class _Pack:
    """A tree's nodes, depth first. So the descendants of node i are i + 1 to `last[i]`."""

    tokens: list[int] = field(default_factory=list)
    depths: list[int] = field(default_factory=list)
    last: list[int] = field(default_factory=list)

    def grow(self, stem: list[int], row: list[int]) -> list[int]:
        """Add the rest of a row whose first tokens are the nodes `stem`. Returns all its nodes."""
        start, fresh = len(self.tokens), row[len(stem) :]
        self.tokens += fresh
        self.depths += range(len(stem), len(row))
        self.last += [0] * len(fresh)
        path = [*stem, *range(start, len(self.tokens))]
        for node in path:
            self.last[node] = path[-1]
        return path


def _packed(rows: list[list[int]], size: int) -> tuple[list[_Pack], list[tuple[int, list[int]]]]:
    """The packs, and for each row the number of its pack and its nodes there.

    In sorted order, a row shares no more with any earlier row than with the one just before it.
    """
    packs, paths = [_Pack()], {}
    path: list[int] = []
    for number in sorted(range(len(rows)), key=rows.__getitem__):
        row, pack = rows[number], packs[-1]
        shared = 0
        while shared < len(path) and pack.tokens[path[shared]] == row[shared]:
            shared += 1
        if pack.tokens and len(pack.tokens) + len(row) - shared > max(size, len(row)):
            packs.append(_Pack())
            shared = 0
        path = packs[-1].grow(path[:shared], row)
        paths[number] = len(packs) - 1, path
    return packs, [paths[number] for number in range(len(rows))]
