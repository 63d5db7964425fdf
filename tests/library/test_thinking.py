import pytest

from rl_core.tasks import countdown, gsm8k
from rl_core.tasks.thinking import outside_thinking, with_opening_tag


@pytest.mark.parametrize(
    ("response", "words"),
    [
        ("a b", "a b"),
        ("a<think>b</think>c", "a c"),
        ("a<think>b</think>c<think>d</think>e", "a c e"),
        ("a<think>b<think>c</think>d", "a d"),
        ("a<think>b", "a"),
        ("a</think>b", "b"),
        ("a</think>", ""),
        ("a</thought>b<thinking>c</thinking>d[THINK]e", "b d"),
        ("a</think>b</think>c", "c"),
        ("a</think>b<think>c</think>d<think>e", "b d"),
        ("a<think>b</think>c</think>d", "d"),
    ],
)
def test_thinking_is_hidden_whoever_opened_it(response, words):
    assert outside_thinking(response).split() == words.split()


@pytest.mark.parametrize("opening", ["", "<think>\n"])
def test_a_draft_neither_earns_nor_costs_the_reward(opening):
    right, wrong = "<answer>(8-3)*2</answer>", "<answer>8+3+2</answer>"
    for draft, final in ((right, wrong), (wrong, right), (right, "")):
        response = f"{opening}Perhaps {draft}?\n</think>\n\n{final}"
        assert countdown.score(response, [2, 3, 8], 10).correct == (final == right)
    response = f"{opening}So \\boxed{{21}}. No, 24.\n</think>\n\nShe has 24."
    assert [gsm8k.score(response, answer).correct for answer in ("21", "24")] == [False, True]


@pytest.mark.parametrize(
    ("prompt", "read"),
    [("Bot: <think>\n", ""), ("Bot: <think>\n\n</think>\n\n", "4"), ("Use <think>. Bot:", "4")],
)
def test_a_response_that_never_leaves_its_prompts_thinking_has_no_answer(prompt, read):
    assert outside_thinking(with_opening_tag("4", prompt)).strip() == read
    assert outside_thinking(with_opening_tag("4</think>5", prompt)).strip() == "5"
