"""Reading a response's final number. Every expected value is worked out by hand."""

import random
import unicodedata
from fractions import Fraction

import pytest

from rl_core.tasks.numbers import final_number, is_number, matches, parse_number

SPELLINGS = {
    "1,200": "1200",
    "3.50": "7/2",
    " -4 ": "-4",
    "+4": "4",
    "−$3": "-3",
    "$-3": "-3",
    ".5": "1/2",
    "1/2": "1/2",
    "2 3/4": "11/4",
    "2¾": "11/4",
    "-2\\frac{3}{4}": "-11/4",
    "\\dfrac{-1}{8}": "-1/8",
    "\\frac34": "3/4",
    "9{,}500": "9500",
    "\\$1,\\!250.50": "2501/2",
    "12\\,000": "12000",
    "1\u202f200": "1200",
    "1.2E+03": "1200",
    "4 \\times 10^{-2}": "1/25",
    "1.5 million": "1500000",
    "negative 6": "-6",
    "40\\%": "40",
    "１２": "12",
    "7만": "70000",
    "₩7,000": "7000",
    "3만 5천 원": "35000",
    "3만5000원": "35000",
    "3만 오천 원": "35000",
    "2만 천 원": "21000",
    "1억 2천만": "120000000",
    "1억 2,500만 300": "125000300",
    "2천 3백 4십 5": "2345",
    "1.5만": "15000",
    "4 만 원": "40000",
    "2조 원": "2000000000000",
    "4분의 3": "3/4",
    "2와 4분의 3": "11/4",
    unicodedata.normalize("NFD", "6만 원"): "60000",
}


@pytest.mark.parametrize(("written", "value"), SPELLINGS.items())
def test_a_number_reads_the_same_as_a_reference_and_in_each_kind_of_answer(written, value):
    assert parse_number(written) == Fraction(value)
    for form in (
        "So it is {} in all.",
        "#### {}",
        "$\\boxed{{{}}}$ after 9 days",
        "<answer>{}</answer> 9",
        "The answer is {}, after 9 days.",
        "9일이 지났으니 정답은 {}입니다. 9일입니다.",
        "She has **{}** after 9 days.",
    ):
        assert final_number(form.format(written.strip())) == Fraction(value), form


@pytest.mark.parametrize(
    "text", ["", "many", "3 apples", "1,2", "12,34", "0,125", "3/0", "3만 4만", "1e999", "9" * 101]
)
def test_other_text_is_no_reference(text):
    assert not is_number(text)
    assert not matches(f"#### {text}", text)


@pytest.mark.parametrize(
    "response",
    [
        r"\boxed{14 \text{ cm}^2} for 2 sides",
        r"\boxed{\text{14 dollars}}",
        r"\boxed{\textbf{14}}",
        r"\boxed{14\,\mathrm{km/h}}",
        r"\boxed{14^\circ}",
        r"\boxed{x = 14}",
        r"\boxed{9 + 5 = 14}",
        r"\boxed{28 / 2}",
        r"\boxed{14}, as \boxed{14.0} says. Put it in \boxed{}.",
        "The part is \\boxed{9}.\nAdding the rest gives \\boxed{14}.",
        "\\boxed{14}. A common answer is 9.",
        "<answer>\nShe has 14 eggs.\n</answer>",
        "<answer>\\boxed{14}</answer> 2",
        "I use <answer> tags, 2 of them. <answer>14</answer>",
        "9 + 5\n<answer>14",
        "#### 2단계: 더하기\n9+5=14\n모두 14개입니다.",
        "#### 1일차\n9+5=14",
        "#### 2) Add\nThat makes 14",
        "#### 2.1 Adding up\n9 + 5 = 14",
        "#### 3 ways to see it\nThe answer is 14.",
        "#### 14 dollars\nCheck: 14 - 5 = 9",
        "It makes 14.\n\n### Step 3: Check\nThat is right.",
        "1. Add them to get 14.\n2. Done.",
        "**Answer: 14** laps in 2 hours",
        "**Final Answer:**\n\n14 laps in 2 hours",
        "### Final answer\nShe runs 14 laps.\n\nCheck: 14 / 2 = 7",
        "Answer: In 2 hours she runs **14 laps** of 400 m.",
        "Answer: 14\nBecause 14 - 5 = 9.",
        "Answer: 9 hens lay on Monday. Then 9 + 5 = 14.",
        "Answer: 3 * 3 = 9 hens.\n9 + 5 = 14",
        "Answer: She has 9 hens. So with the ducks she has 14.",
        "The answer is 9 + 5 = 14 eggs for 2 people.",
        "The answer is 2 bags * 7 eggs / bag = 14 eggs for 3 days.",
        "The answer is 14. 14 - 5 = 9 were hens.",
        "The answer is 14, 5 more than before.",
        "The answer is 14 days, or 2 weeks.",
        "The answer is 14 (9 + 5).",
        '{"answer": 14, "confidence": 0.9}',
        "She runs *14* laps in 2 hours.",
        "She has **9** hens, and 9 + 5 = 14.",
        "- Hens: **9**\n\nSo she has 14 birds.",
        "**Day 2:** she has 14 left.",
        "**Day 2**\nShe has 14 left.",
        "\\[\n9 + 5 = 14\n\\]",
        "2*7=<<2*7=14>>14",
        "2 * 7 = 14.\nSo she runs 14 laps in 2 days.",
        "2 * 7 = 14.\n**Answer:** She runs 14 laps in 2 days.",
        "2 * 6 = 12. Those 12 and 2 more make 14.",
        "The total is **9 + 5 = 14** eggs in 2 nests.",
        "#### 10. Conclusion\nShe has 14.",
        "#### 3번 문제\n14개입니다.",
        "최종 답변: 14개 (2달)",
        r"\boxed{14 \text{ sq. ft.}}",
        r"$\boxed{0.0014}$만 원",
        "On day 3, 14 are left.",
        "It grows from 9 to 14.",
        "- 14 are left!",
        "14. That is all.",
        "The answer is 9. Wait, no. She has 14.",
        "\\boxed{9}. Actually, the answer is 14.",
        "답: 14개 (2명 기준)",
        "2명이 **14개**를 7일 동안 먹습니다.",
        "피자는 14조각입니다.",
        "14만큼 큽니다.",
        "14개만 남습니다.",
    ],
)
def test_the_answer_is_found_among_other_numbers(response):
    assert final_number(response) == 14


@pytest.mark.parametrize(
    "formula",
    [
        *[r"\sqrt{5}", r"\sqrt5", r"\sqrt[3]{5}", "√5", "sqrt(5)", r"5\sqrt{2}", r"5\pi", "5x"],
        *[r"\frac{5}{x}", r"\frac{x}{5}", r"\frac{\sqrt{5}}{2}", r"2\frac{5}{2}", r"\log_2 5"],
        *["x + 5", "5 + x", "2^5", "5^{2}", "5²", "2**5", r"2 \cdot 5", r"\pm 5", r"x \le 5"],
        *[
            "x > 5",
            "2:5",
            "2-5",
            "2~5",
            r"0.\overline{5}",
            "2,5",
            "2 500",
            "not 5",
            "5 x",
            "5ab",
            "(2, 5)",
        ],
    ],
)
def test_no_piece_of_a_formula_is_an_answer(formula):
    for form in ("It is 5, so \\boxed{{{}}}", "#### {}", "The answer is {}.", "We get {}"):
        assert final_number(form.format(formula)) is None, form


@pytest.mark.parametrize(
    "response",
    [
        *[r"\boxed{5!}", r"\boxed{5 \text{ or more}}", r"5, so \boxed{\text{none}}", r"5 \boxed{5"],
        *[r"\boxed{4 \text{ or } 5}", r"\boxed{x=4, x=5}", r"\boxed{4} or \boxed{5}"],
        *[r"\boxed{4}, \boxed{5}, \boxed{5}", r"\boxed{4} or maybe 5", "#### 4\n#### 5"],
        *["<answer>4</answer><answer>5</answer>", "#### 4 or 5", "#### 4, 5", "**4** or **5**"],
        *["The answer is 4. Or the answer is 5.", "The answer is 4 (or 5).", "4 eggs or 5 eggs"],
        *["It is between 4 and 5.", "3, 4, 5 eggs", "The answer is 4 to 5 eggs.", "3 4 5"],
        *[
            "정답은 4 또는 5입니다.",
            "4개나 5개입니다.",
            "정답은 4개 아니면 5개",
            "정답은 5가 아닙니다.",
        ],
        *["The answer is 5. No wait, that's wrong.", "Answer: 4\nAnswer: 5"],
        *[
            "The answer is 4, but it could be 5.",
            "The answer is 5 hours and 20 minutes.",
            "5 or six",
        ],
    ],
)
def test_a_hedge_or_an_unreadable_answer_gives_no_number(response):
    assert final_number(response) is None


@pytest.mark.parametrize(
    ("answer", "reference", "right"),
    [
        ("25%", "25", True),
        ("25 percent", "0.25", True),
        ("1/4", "25%", True),
        ("25", "25%", True),
        ("1/4 or 25%", "0.25", True),
        ("0.25%", "25%", False),
        ("0.25", "25", False),
        ("300%", "3", False),
        ("0.33", "1/3", False),
    ],
)
def test_a_percentage_is_its_number_or_its_proportion(answer, reference, right):
    assert matches(f"The answer is {answer}.", reference) is right


@pytest.mark.parametrize("response", [r"\boxed{- 3}", "#### - 3"])
def test_a_marked_sign_may_stand_apart(response):
    assert final_number(response) == -3


def test_korean_amounts_agree_with_their_groups_of_four_digits():
    chance = random.Random(0)
    for _ in range(300):
        groups = [chance.choice([0, chance.randrange(1, 10_000)]) for _ in range(3)] + [7]
        words = [f"{n}{unit}" for n, unit in zip(groups, [*"조억만", ""], strict=True) if n]
        expected = "".join(f"{group:04}" for group in groups)
        assert matches(f"모두 {chance.choice(['', ' ']).join(words)}원입니다.", expected)


def test_no_mixture_of_notations_raises():
    pieces = [*"0175,./-$ {}\n%=*e½만천억오\0", "####", "\\boxed{", "\\frac", "<answer>", "**"]
    pieces += ["answer is ", " or ", "분의", " million", " mİllion", "×10^", "\\text{", "</answer>"]
    chance = random.Random(0)
    texts = ["".join(chance.choices(pieces, k=9)) for _ in range(4000)]
    assert {matches(text, "7") for text in texts} == {True, False}
