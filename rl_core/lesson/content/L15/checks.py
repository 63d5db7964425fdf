"""L15's exercises: the parser, the author mask, two kinds of credit and a judge's score."""

import json
import math
import re
from collections.abc import Callable, Collection, Mapping

import torch
from torch import Tensor

from rl_core import maths
from rl_core.lesson.draws import Draw
from rl_core.lesson.exercise import Case, Exercise, Function, as_numbers
from rl_core.tasks.judge import verdict_score
from rl_core.tasks.tools import Call, parse_call, read_object


def _parser(
    *,
    fits: Callable[[set[str], set[str]], bool] = set.__eq__,
    needs_text: bool = True,
    keeps_tool: bool = False,
    empty_is_json: bool = True,
) -> Function:
    def parse(text: str, tools: Mapping[str, Collection[str]]) -> Call | str:
        fields = read_object(text)
        if fields is None or not (fields or empty_is_json):
            return "not json"
        name = fields.get("tool")
        if not isinstance(name, str) or name not in tools:
            return "unknown tool"
        arguments = {key: value for key, value in fields.items() if key != "tool"}
        all_text = all(isinstance(value, str) for value in arguments.values())
        if not fits(set(arguments), set(tools[name])) or (needs_text and not all_text):
            return "wrong arguments"
        return Call(name, fields if keeps_tool else arguments)

    return parse


def _written_call(d: Draw) -> Case:
    tools = {"clock": [], "search": ["query"], "read": ["page", "line"]}
    name = d.choice(list(tools))
    keys = [key for key in tools[name] if d.random() < 0.9] + ["why"] * (d.random() < 0.1)
    values = ["a", "b c", " D ", "", "7"] * 2 + [7, None, ["a"]]
    fields: list[tuple[str, object]] = [(key, d.choice(values)) for key in keys]
    fields.append(("tool", d.choice([name] * 9 + [name.upper(), None, {}])))
    text = json.dumps(dict(d.sample(fields, len(fields))))
    return d.choice([text] * 9 + [text[:-1], f"[{text}]"]), tools


_TOOLS = {"calculator": ["expression"], "answer": ["value", "source"]}
_PARSE_CALL = Exercise(
    parse_call,
    cases=[
        (text, _TOOLS)
        for text in (
            '{"tool":"calculator","expression":"2*3"}',
            '{"tool":"calculator","expression":"2*3"',
            '{"tool":"abacus","expression":"2*3"}',
            '{"tool":"calculator","query":"2*3"}',
            '{"source":"d7","tool":"answer","value":"cave"}',
            '{"tool":"answer","value":"cave"}',
            '{"tool":"calculator","expression":"2*3","value":"6"}',
            '{"tool":"calculator","expression":6}',
            '{"expression":"2*3"}',
            "{}",
            '{"tool":["calculator"],"expression":"2*3"}',
        )
    ],
    draw=_written_call,
    mistakes={
        "tool_kept": _parser(keeps_tool=True),
        "extra_allowed": _parser(fits=set.__ge__),
        "missing_allowed": _parser(fits=set.__le__),
        "any_type": _parser(needs_text=False),
        "empty_object": _parser(empty_is_json=False),
    },
)


def _turns(d: Draw) -> Case:
    edges = (1 + d.indices(2, d.rows, 2 * d.columns)).cumsum(dim=1) - 1
    taken = d.episodes()
    return edges[:, ::2] * taken, edges[:, 1::2] * taken, int(edges.max()) + d.randrange(2)


_AUTHOR_MASK = Exercise(
    maths.author_mask,
    cases=[
        (torch.tensor([[1]]), torch.tensor([[3]]), 5),
        (torch.tensor([[1, 5]]), torch.tensor([[3, 7]]), 8),
        (torch.tensor([[1, 4, 7], [2, 0, 0]]), torch.tensor([[3, 6, 9], [5, 0, 0]]), 9),
    ],
    draw=_turns,
    mistakes={
        "end_included": (
            lambda starts, ends, width: maths.author_mask(starts, ends + 1, width),
            lambda starts, ends, width: maths.author_mask(starts, ends + (ends > 0), width),
        ),
        "start_left_out": lambda starts, ends, width: maths.author_mask(starts + 1, ends, width),
        "tool_included": lambda starts, ends, width: maths.author_mask(
            starts[:, :1], ends.amax(dim=1, keepdim=True), width
        ),
        "first_turn_only": lambda starts, ends, width: maths.author_mask(
            starts[:, :1], ends[:, :1], width
        ),
        "not_bool": as_numbers(maths.author_mask),
    },
)


def _acted(*turns: int) -> Tensor:
    return torch.arange(max(turns)) < torch.tensor(turns)[:, None]


def _last(acted: Tensor) -> Tensor:
    return acted & (acted.cumsum(dim=1) == acted.sum(dim=1, keepdim=True))


_OUTCOME_CREDIT = Exercise(
    maths.outcome_credit,
    cases=[
        (torch.tensor([1.0]), _acted(2)),
        (torch.tensor([1.0, 0.5]), _acted(3, 1)),
        (torch.tensor([1.5, -0.5, -1.0]), _acted(2, 1, 4)),
    ],
    draw=lambda d: (d.numbers(d.rows), d.episodes()),
    mistakes={
        "last_only": lambda outcomes, acted: outcomes[:, None] * _last(acted),
        "divided": lambda outcomes, acted: outcomes[:, None] * acted / acted.sum(1, keepdim=True),
        "not_masked": lambda outcomes, acted: outcomes[:, None].expand(acted.shape),
    },
)


def _process_credit(
    where: Callable[[Tensor], Tensor] = _last,
    add_up: Callable[[Tensor, float], Tensor] = maths.rewards_to_go,
) -> Function:
    def credit(process: Tensor, outcomes: Tensor, acted: Tensor, discount: float) -> Tensor:
        return add_up(process + where(acted) * outcomes[:, None], discount)

    return credit


def _episodes(d: Draw) -> Case:
    acted = d.episodes()
    return d.numbers() * acted, d.numbers(d.rows), acted, d.number(0, 1)


_PROCESS_CREDIT = Exercise(
    maths.process_credit,
    cases=[
        (torch.tensor([[0.5, 0.0]]), torch.tensor([1.0]), _acted(2), 0.9),
        (torch.tensor([[0.5, 0.5, 0], [0, 0, 0]]), torch.tensor([1, 0.5]), _acted(3, 1), 0.5),
        (torch.tensor([[0.5, 0.2, 0], [0.1, 0, 0.3]]), torch.tensor([1, 0.0]), _acted(2, 3), 1.0),
    ],
    draw=_episodes,
    mistakes={
        "every_turn": _process_credit(where=lambda acted: acted),
        "last_column": _process_credit(where=lambda acted: _last(torch.ones_like(acted))),
        "no_discount": _process_credit(add_up=lambda rewards, _: maths.rewards_to_go(rewards, 1)),
        "no_sum": _process_credit(add_up=lambda rewards, _: rewards),
    },
)


def _verdict(
    *, doubt: float = 0.5, rescales: bool = True, pools: bool = True, missing: float | None = None
) -> Function:
    def score(top_logprobs: Mapping[str, float]) -> float | None:
        worth = {"yes": 1.0, "in": doubt, "inprogress": doubt, "no": 0.0}
        spelled = [(re.sub("[^a-z]", "", t.lower()), math.exp(p)) for t, p in top_logprobs.items()]
        chances = [(s, p) for s, p in (spelled if pools else dict(spelled).items()) if s in worth]
        if not chances:
            return missing
        total = sum(p for _, p in chances) if rescales else 1
        return sum(worth[s] * p for s, p in chances) / total

    return score


_TOKENS = ["Yes", " yes.", "YES", "No", "**no**", " In", "in-progress", "Not", "Yesterday", "\n"]
_VERDICT_SCORE = Exercise(
    verdict_score,
    cases=[
        ({token: math.log(chance) for token, chance in chances.items()},)
        for chances in (
            {"Yes": 0.75, "No": 0.25},
            {" Yes": 0.5, " In": 0.3, " No": 0.2},
            {" Yes": 0.4, "yes": 0.1, " In": 0.2, " No": 0.1, " The": 0.2},
            {"**No": 0.3, " Now": 0.3, "In Progress": 0.2, " Indeed": 0.1},
            {" The": 0.6, " Maybe": 0.3},
        )
    ]
    + [({" The": 0.0, " Yes": -math.inf},)],
    draw=lambda d: ({token: d.number(-9, -1.5) for token in d.sample(_TOKENS, d.columns)},),
    mistakes={
        "not_rescaled": _verdict(rescales=False),
        "not_pooled": _verdict(pools=False),
        "progress_worth": (_verdict(doubt=0.0), _verdict(doubt=1.0)),
        "made_up": (_verdict(missing=0.0), _verdict(missing=0.5)),
    },
)

EXERCISES = {
    "parse_call": _PARSE_CALL,
    "author_mask": _AUTHOR_MASK,
    "outcome_credit": _OUTCOME_CREDIT,
    "process_credit": _PROCESS_CREDIT,
    "verdict_score": _VERDICT_SCORE,
}
