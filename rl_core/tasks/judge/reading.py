"""A judge's reply as a sample: its verdicts, weighed by the log-probs where they were written."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from rl_core.tasks.judge.client import Reply, Token
from rl_core.tasks.judge.scoring import verdict_score
from rl_core.tasks.judge.verdicts import final_verdicts


class UnreadableReply(Exception):
    """The reply has no verdict for some item, so it does not count as a sample."""


@dataclass(frozen=True)
class Sample:
    """One readable reply. Each tuple has an entry for each checklist item."""

    text: str
    written: tuple[float, ...]  # the verdicts in the text: 1, 0.5 or 0
    weighed: tuple[float | None, ...]  # the scores from log-probs, where there are any

    @property
    def score(self) -> float:
        pairs = zip(self.written, self.weighed, strict=True)
        scores = [written if weighed is None else weighed for written, weighed in pairs]
        return sum(scores) / len(scores)


def read_reply(reply: Reply, goals: int) -> Sample:
    """Read the verdicts on a checklist of `goals` items, or raise UnreadableReply."""
    if reply.truncated:  # its verdicts so far may be a draft, or a quotation
        raise UnreadableReply("it was cut off at the token limit, which --max-tokens raises")
    written = tuple(verdict.worth for verdict in final_verdicts(reply.text, goals))
    if not written:
        raise UnreadableReply("it did not end with one verdict for each checklist item")
    return Sample(reply.text, written, _weigh(reply.tokens, written))


def _weigh(tokens: Sequence[Token], written: tuple[float, ...]) -> tuple[float | None, ...]:
    # The tokens need not spell the text exactly: they may include hidden reasoning, or halves of
    # a Hangul syllable. So the verdicts are found again, in what the tokens do spell.
    spelled = "".join(token.text for token in tokens)
    verdicts = final_verdicts(spelled, len(written))
    if tuple(verdict.worth for verdict in verdicts) != written:
        return (None,) * len(written)
    starts = [0, *accumulate(len(token.text) for token in tokens)]
    scores = []
    for verdict in verdicts:
        at = bisect_right(starts, verdict.word) - 1
        lead = tokens[bisect_left(starts, verdict.lead) : at]
        # After a ✅ the word is a foregone conclusion, and its odds show none of the doubt.
        foregone = not spelled[verdict.lead : verdict.word].isascii()
        scores.append(None if foregone else _score_at(lead, tokens[at]))
    return tuple(scores)


def _score_at(lead: Sequence[Token], token: Token) -> float | None:
    """The judge could have given its verdict at any token of `lead`, such as a lone space.

    So each place's rivals count, times the probability of the tokens written before that place.
    """
    # A verdict split as "Y" + "es" would count for nothing, and leave all the weight to its rivals.
    if verdict_score({token.text: 0.0}) is None or verdict_score(token.top_logprobs) is None:
        return None
    odds: dict[str, float] = defaultdict(float)
    reached = 0.0
    for place in (*lead, token):
        for rival, logprob in {place.text: place.logprob, **place.top_logprobs}.items():
            odds[rival] += math.exp(reached + logprob)
        reached += place.logprob
    return verdict_score({rival: math.log(p) for rival, p in odds.items() if p > 0})
