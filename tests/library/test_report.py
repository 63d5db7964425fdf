"""The report's files, and its pages in a real browser that has no network."""

import csv
import io
import json
import re
import shutil
from pathlib import Path
from string import Formatter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from rl_core import lm, runs
from rl_core.errors import InputError
from rl_core.runs.report import pages, write_report
from rl_core.runs.report.spreadsheet import to_csv
from rl_core.runs.report.summary import summarise
from rl_core.runs.report.texts import Texts
from rl_core.tasks import countdown, evaluation, tools

STORED = Path(__file__).with_name("stored_v1") / "trainers"
NAME = '=1+1 <b>$\\x$</b> "한글"'
ANSWER = "</script><script>document.title='ran'</script><!--<answer>1&lt;2</answer>"
COMPARISON = {
    "metric": "return",
    "seeds": [0, 1],
    "alpha": 0.05,
    "seeds_needed": 6,
    "earlier_seed_counts": [1],
    "budget": {"unit": "environment_steps", "amount": 3000},
    "recipes": [
        {"name": "slow", "iqm": 35.5, "interval": [35.0, 36.0], "spent": [3000, 3000]},
        {"name": NAME, "iqm": 65.5, "interval": [65.0, 66.0], "spent": [3000, 2700]},
    ],
    "comparisons": [
        {
            "recipe": NAME,
            "baseline": "slow",
            "difference": 30.0,
            "interval": [29.0, 31.0],
            "p": 0.5,
            "p_adjusted": 0.5,
            "verdict": "inconclusive",
            "reason": "off_budget",
        }
    ],
}


def invented_run(folder, seed, gain, steps=3):
    """A CartPole run whose return is 5 + seed + gain * step, at 1,000 environment steps a step."""
    card = runs.read_card(STORED / "ppo")
    figures = [{"return": 5.0 + seed + gain * step, "episodes": 100} for step in range(steps + 1)]
    card["config"]["seed"] = seed
    card |= {"status": "completed", "step": steps, "before": figures[0], "after": figures[-1]}
    card["evaluations"] = [{"step": step, **figures[step]} for step in range(4)]
    rows = [
        {"step": step, "loss": float(step), "spent": {"environment_steps": 1000 * step}}
        for step in range(1, steps + 2)  # one step more than was saved, as a kill leaves it
    ]
    rows[0]["kl"] = float("nan")
    folder.mkdir()
    (folder / "card.json").write_text(json.dumps(card))
    (folder / "metrics.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return folder


@pytest.fixture(scope="module")
def compared(tmp_path_factory):
    out = tmp_path_factory.mktemp("compared")
    folders = {
        name: [invented_run(out / f"{gain}-{seed}", seed, gain) for seed in (0, 1)]
        for name, gain in (("slow", 10), (NAME, 20))
    }
    write_report(out, folders, comparison=COMPARISON)
    return out


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """A short DPO run from a copy of the base model, and a Korean report on it and on PPO."""
    out = tmp_path_factory.mktemp("trained")
    lm.save_model(lm.load_model(), out / "base")
    config = runs.load_recipe("countdown-dpo", steps=12, pairs=200, base=str(out / "base"))
    with pytest.MonkeyPatch.context() as patch:
        evaluate = evaluation.evaluate
        patch.setattr(
            evaluation, "evaluate", lambda m, t, some, **o: evaluate(m, t, some[:12], **o)
        )
        runs.train(runs.make_trainer(config), out / "dpo")
    return out, write_report(out, {"DPO": [out / "dpo"], "PPO": [STORED / "ppo"]}, language="ko")


def read_csv(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_the_summary_and_the_table_hold_what_the_runs_recorded(compared):
    summary = json.loads((compared / "summary.json").read_bytes(), parse_constant=pytest.fail)
    assert (summary["schema_version"], summary["comparison"]) == (1, COMPARISON)
    last = summary["runs"][-1]
    assert (last["method"], last["seed"], last["folder"]) == (NAME, 1, "20-1")
    curve = [(p["at"]["environment_steps"], p["values"]["return"]) for p in last["held_out"]]
    assert curve == [(0, 6), (1000, 26), (2000, 46), (3000, 66)]
    assert [point["values"]["loss"] for point in last["training"]] == [1, 2, 3]
    rows = read_csv((compared / "runs.csv").read_bytes())
    assert [float(row["after return"]) for row in rows] == [35, 36, 65, 66]
    assert rows[-1]["method"] == f"'{NAME}"
    assert Image.open(compared / "curves.png").width > 1000


def test_a_budget_that_cards_do_not_count_is_spread_over_the_steps(compared, tmp_path):
    comparison = COMPARISON | {"budget": {"unit": "responses", "amount": 3000}}
    (run,) = summarise(tmp_path, {NAME: [compared / "20-1"]}, comparison)["runs"]
    assert [point["at"]["responses"] for point in run["held_out"]] == [0, 900, 1800, 2700]


def test_a_long_run_is_averaged_down_to_200_points(tmp_path):
    summary = summarise(tmp_path, {"long": [invented_run(tmp_path / "a", 0, 1, steps=1000)]}, None)
    losses = [point["values"]["loss"] for point in summary["runs"][0]["training"]]
    assert losses == list(range(3, 1000, 5))


def test_answers_come_from_the_model_before_and_the_model_after(trained):
    answers, none = (run["answers"] for run in trained[1]["runs"])
    problems = countdown.problems("test")[:40]
    assert none == []
    assert [answer["prompt"] for answer in answers] == [problem.prompt for problem in problems]
    right = {}
    for when in ("before", "after"):
        pairs = zip(answers, problems, strict=True)
        marks = [countdown.score(a[when]["text"], *problem).correct for a, problem in pairs]
        assert marks == [answer[when]["correct"] for answer in answers]
        right[when] = sum(marks)
    assert right["before"] < right["after"]


def test_an_agents_answer_is_its_whole_episode(tmp_path, quick_evaluation):
    config = runs.load_recipe("calculator-grpo", steps=1, prompts=2)
    runs.train(runs.make_trainer(config), tmp_path / "run")
    (run,) = summarise(tmp_path, {"agent": [tmp_path / "run"]}, None)["runs"]
    assert run["task"] == "calculator"
    assert run["answers"][0]["prompt"] == tools.problems("calculator", "test")[0].question
    right = [a["before"]["text"] for a in run["answers"] if a["before"]["correct"]]
    assert any(re.fullmatch(r".+\n<tool>.+</tool>\n.+", text) for text in right)


def test_a_base_model_that_changed_is_not_passed_off_as_before(trained, tmp_path, caplog):
    run = Path(shutil.copytree(trained[0] / "dpo", tmp_path / "dpo"))
    card = runs.read_card(run)
    card["config"]["base"] = str(run / "model.safetensors")
    (run / "card.json").write_text(json.dumps(card))
    assert summarise(tmp_path, {"DPO": [run]}, None)["runs"][0]["answers"] == []
    assert "starting model has changed" in caplog.text


@pytest.mark.filterwarnings("error")  # a glyph that the font lacks is a warning
def test_runs_of_the_first_release_are_reported_without_a_ranking(tmp_path):
    folders = {name: [STORED / name] for name in ("bandit", "reward", "group")}
    summary = write_report(tmp_path, folders, language="ko")
    assert [run["metric"] for run in summary["runs"]] == ["return", "accuracy", "pass@1"]
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "순위를 매길 수 없습니다" in page
    assert "<script" not in page


@pytest.mark.parametrize(
    ("folders", "language", "message"),
    [
        ({}, "en", "list of run folders"),
        ({"a": "runs/a"}, "en", "list of run folders"),
        ({"a": ["nowhere"]}, "en", "card.json"),
        ({"a": [STORED / "ppo"]}, "fr", "no language 'fr'"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(folders, language, message, tmp_path):
    with pytest.raises(InputError, match=message):
        write_report(tmp_path, folders, language=language)
    assert not any(tmp_path.iterdir())


def test_both_languages_fill_the_same_fields():
    def fields(language):
        texts = Texts(language).all.items()
        return {key: {part[1] for part in Formatter().parse(t)} - {None} for key, t in texts}

    assert fields("ko") == fields("en")


@given(st.text('=+-@ \t\r\n",;1가'), st.integers())
def test_no_text_in_a_csv_starts_a_formula_and_numbers_stay_numbers(name, count):
    (row,) = read_csv(to_csv([{"name": name, "count": count}]))
    assert not re.match(r"\s*[=+@-]", row["name"])
    assert (row["name"].removeprefix("'"), int(row["count"])) == (name, count)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser):
    """Opens a file at a phone's width, offline. Any request or error fails the test."""
    faults = []

    def open_page(path, **options):
        page = browser.new_page(viewport={"width": 360, "height": 700}, offline=True, **options)
        page.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url))
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", faults.append)
        page.goto(path.as_uri())
        assert page.locator("html").evaluate("page => page.scrollWidth") <= 360
        return page

    yield open_page
    assert not faults


def tab_to(page, selector):
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.locator(f"{selector}:focus").count():
            return
    pytest.fail(f"Tab never reaches {selector}")


def table(page):
    return [row.split("\t")[:4] for row in page.locator("#runs tbody tr").all_inner_texts()]


@pytest.mark.browser
def test_the_report_is_read_without_javascript(visit, compared):
    page = visit(compared / "report.html", java_script_enabled=False)
    assert "too few seeds" in page.locator(".notice").first.inner_text()
    assert "added after a verdict" in page.locator(".notice").last.inner_text()
    assert "meet the budget" in page.locator(".verdict").inner_text()
    assert page.locator(".verdict h3").inner_text() == f"{NAME} against slow"
    assert page.locator(".verdict strong").inner_text() == "Inconclusive"
    assert page.locator("img").evaluate_all("all => all.map(i => i.naturalWidth > 0)") == [True] * 2
    tab_to(page, "summary")
    page.keyboard.press("Enter")
    assert "trainer: ppo" in page.locator("details[open]").inner_text()


@pytest.mark.browser
def test_the_keyboard_alone_filters_runs_and_metrics(visit, compared):
    page = visit(compared / "explore.html")
    assert page.locator("#chart polyline").count() == 4
    assert page.locator("#chart .label").all_text_contents() == [
        "Environment steps",
        "Held-out return",
    ]
    for group in ("methods", "seeds"):
        tab_to(page, f"#{group} input")
        page.keyboard.press("Space")
    assert table(page) == [[NAME, "1", "6", "66"]]
    assert page.locator("#chart polyline").count() == 1
    for _ in range(4):
        page.keyboard.press("Shift+Tab")
    page.keyboard.press("ArrowDown")
    assert table(page) == [[NAME, "1", "1", "3"]]
    page.keyboard.press("ArrowDown")  # kl, which was never a number
    assert "Nothing to draw" in page.locator("#chart-note").inner_text()


@pytest.mark.browser
def test_the_keyboard_alone_filters_answers(visit, trained):
    out, summary = trained
    answers = summary["runs"][0]["answers"]
    gained = [a["prompt"] for a in answers if a["after"]["correct"] > a["before"]["correct"]]
    page = visit(out / "explore.html")
    assert page.locator("#problems li").count() == 40
    tab_to(page, "#show")
    page.keyboard.press("ArrowDown")
    assert page.locator(".prompt").all_inner_texts() == gained
    tab_to(page, "#search")
    page.keyboard.type(gained[-1])
    assert page.locator(".prompt").all_inner_texts() == gained[-1:]
    tab_to(page, "#task")
    page.keyboard.press("ArrowDown")
    assert [row[0] for row in table(page)] == ["PPO"]
    assert page.locator("#problems li").count() == 0


@pytest.mark.browser
@pytest.mark.parametrize("make", [pages.report, pages.explorer])
def test_markup_in_an_answer_is_shown_as_text(visit, trained, tmp_path, make):
    summary = json.loads(json.dumps(trained[1]))
    summary["runs"][0]["method"] = ANSWER
    summary["runs"][0]["answers"][0]["after"]["text"] = ANSWER
    (tmp_path / "page.html").write_text(make(summary, Texts("en")), encoding="utf-8")
    page = visit(tmp_path / "page.html")
    assert page.locator(".answer samp").nth(1).inner_text() == ANSWER
    assert page.locator("tbody th").first.inner_text() == ANSWER
    assert page.locator("answer").count() == 0
    assert page.title() != "ran"
