"""The record of one episode: its tokens as they were sampled, and what each turn did."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, Self

from rl_core.errors import InputError
from rl_core.lm import Author
from rl_core.lm.tokenizer import BaseTokenizer
from rl_core.tasks.episodes.interface import Call, Move, TextEnvironment


@dataclass(frozen=True)
class Turn:
    """One action. Its tokens are `tokens[start:end]` of the trajectory, with their `<end>`."""

    action: str
    call: Call | None
    observation: str
    reward: float
    start: int
    end: int


@dataclass
class Trajectory:
    """`tokens`, `authors` and `logprobs` are aligned, as in a row of a `Rollout`.

    Tokens are only ever appended. Text is not encoded again, since the same text can be spelled in
    other tokens than those that the model chose. The last observation, which the model never
    reads, is in `turns` alone. `ending` is None while the episode runs; `overflow` means that
    another turn would not have fitted the model's context.
    """

    instruction: str
    policy_version: int = 0
    temperature: float = 1.0
    tokens: list[int] = field(default_factory=list)
    authors: list[Author] = field(default_factory=list)
    logprobs: list[float] = field(default_factory=list)
    turns: list[Turn] = field(default_factory=list)
    ending: Literal["terminated", "truncated", "overflow"] | None = None

    @classmethod
    def begin(
        cls,
        environment: TextEnvironment,
        tokenizer: BaseTokenizer,
        prompt: Sequence[int] | None = None,
    ) -> Self:
        trajectory = cls(environment.reset())
        trajectory._append(Author.PROMPT, prompt or tokenizer.encode_prompt(trajectory.instruction))
        return trajectory

    def act(
        self,
        environment: TextEnvironment,
        tokenizer: BaseTokenizer,
        written: Sequence[int],
        logprobs: Sequence[float] = (),
        room: int | None = None,
    ) -> None:
        """Take the turn that the model has `written`.

        `room` is the most tokens after which another turn still fits the context.
        """
        start, action = len(self.tokens), tokenizer.decode(written)
        self._append(Author.MODEL, written, logprobs)
        got = environment.step(action)
        self.turns.append(
            Turn(action, got.call, got.observation, got.reward, start, len(self.tokens))
        )
        if got.terminated or got.truncated:
            self.ending = "terminated" if got.terminated else "truncated"
            return
        try:
            observed = tokenizer.encode_reply(got.observation, self.tokens[-1])
        except ValueError as error:
            raise InputError(f"The model cannot read a tool's reply: {error}", "base") from None
        if room is not None and len(self.tokens) + len(observed) > room:
            self.ending = "overflow"
        else:
            self._append(Author.TOOL, observed)

    @property
    def outcome(self) -> float:
        """All that the environment paid."""
        return sum(turn.reward for turn in self.turns)

    @property
    def moves(self) -> list[Move]:
        """Each turn, as a process reward sees it."""
        actions = tuple(turn.action for turn in self.turns)
        seen = [self.instruction, *(turn.observation for turn in self.turns)]
        return [
            Move(self.instruction, actions[:t], seen[t], action, seen[t + 1])
            for t, action in enumerate(actions)
        ]

    def transcript(self, tokenizer: BaseTokenizer) -> list[tuple[Author, str]]:
        """Each stretch of text, with who wrote it."""
        stretches = groupby(zip(self.authors, self.tokens, strict=True), key=lambda pair: pair[0])
        return [(who, tokenizer.decode(token for _, token in pairs)) for who, pairs in stretches]

    def _append(self, who: Author, tokens: Sequence[int], logprobs: Sequence[float] = ()) -> None:
        self.tokens += tokens
        self.authors += [who] * len(tokens)
        self.logprobs += logprobs or [0.0] * len(tokens)
