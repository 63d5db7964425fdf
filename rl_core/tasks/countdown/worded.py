"""Full-size Countdown as a `Task`: what `task: countdown` means for a real model."""

from collections.abc import Mapping
from typing import ClassVar

from rl_core.errors import InputError
from rl_core.tasks import rows, thinking
from rl_core.tasks.countdown import full_size, parsing, verifier
from rl_core.tasks.countdown.full_size import WordedProblem
from rl_core.tasks.rows.filed import FiledTask
from rl_core.tasks.task import Source

_FIX = f"Put it there, or run `rl-core countdown-data` and --set data={full_size.USUAL_FILE}"


class WordedCountdown(FiledTask):
    """Without `data`, it has the problems that `rl-core countdown-data` writes by default."""

    weights: ClassVar[Mapping[str, float]] = {"format": 0.3, "expression": 0.2, "correct": 0.5}
    verifiers = (verifier, parsing, thinking)

    def read(self, source: Source) -> rows.Splits[WordedProblem]:
        if source.data:
            self.files = rows.fetch(source.data, source.data_sha256, _FIX)
            return full_size.load(self.files, self.ledger)
        made = full_size.make_problems(1024, 256)
        train, others = ([("", problem) for problem in part] for part in made)
        return rows.Splits(train, others[::2], others[1::2])

    def held_out_in_0_1(self, split: str) -> list[WordedProblem] | None:
        return full_size.held_out_in_0_1(self.files)[split == "test" :: 2] if self.files else None

    def prompt(self, problem: WordedProblem) -> rows.Chat:
        return [
            {"role": "system", "content": problem.system_prompt or full_size.SYSTEM_PROMPTS["en"]},
            {"role": "user", "content": problem.question},
        ]

    def key(self, problem: WordedProblem) -> str:
        return str(sorted(problem.numbers))

    def correct(self, response: str, problem: WordedProblem) -> bool:
        return verifier.score(response, problem.numbers, problem.target).correct

    def reward_parts(self, response: str, problem: WordedProblem) -> Mapping[str, float]:
        return vars(verifier.score(response, problem.numbers, problem.target))

    def solution(self, problem: WordedProblem) -> str:
        if not problem.solution:
            fault = "the problem has no 'solution' to learn from. Add it."
            raise InputError(fault, "data", place=self.place(problem))
        return f"<answer>{problem.solution}</answer>"
