"""The report's files, and its pages in a real browser that has no network."""

import csv
import io
import json
import re
import shutil
from itertools import product
from pathlib import Path
from string import Formatter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from small_runs import SMALL, TRAINER

from rl_core import lm, metering, runs
from rl_core.errors import InputError
from rl_core.runs.comparison import budgets
from rl_core.runs.report import methods, metrics, pages, write_report
from rl_core.runs.report.spreadsheet import to_csv
from rl_core.runs.report.summary import summarise
from rl_core.runs.report.texts import Texts
from rl_core.runs.trainers import KINDS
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


@pytest.mark.parametrize("change", ["", "runs.csv", "report.html", "no summary"])
def test_a_report_of_the_first_release_is_rewritten_but_for_what_was_changed(tmp_path, change):
    """Release 0.1 wrote stored_v1/report. Its pictures were then taken out, to keep it small."""
    shutil.copytree(STORED.with_name("report"), tmp_path, dirs_exist_ok=True)
    run = shutil.copytree(STORED / "ppo", tmp_path / "ppo")
    if change == "no summary":  # how a demo is asked for its report again
        (tmp_path / "summary.json").unlink()
    elif change:
        with (tmp_path / change).open("a") as file:
            file.write("my note")
    before = {path.name: path.read_bytes() for path in tmp_path.glob("*.*")}
    write_report(tmp_path, {"PPO" if change == "no summary" else "renamed": [run]})
    kept = {name for name, content in before.items() if (tmp_path / name).read_bytes() == content}
    assert kept == {"": set(), "no summary": {"runs.csv"}}.get(change, {change})
    assert len(list(tmp_path.glob("*.new-*"))) == (change in before)


def as_run(config, **more):
    return {"config": config, "custom_parts": {}, "registered": [], "reward_functions": []} | more


@pytest.mark.parametrize(
    ("recipe", "changes", "more", "said", "unsaid"),
    [
        ("countdown-rlhf", {}, {}, "verifier, not from a learned reward model", "Group"),
        ("countdown-rlhf", {"reward_model": "r.st"}, {}, "learned reward model, r.st", "verifier"),
        ("countdown-rlhf", {}, {"custom_parts": {"reward": "f"}}, "your own: f", "verifier"),
        ("countdown-grpo", {}, {}, "loss is GRPO's", "dropped"),
        ("countdown-grpo", {"shuffle_rewards": True}, {}, "a control", "KL"),
        ("countdown-dapo", {}, {}, "1 + 0.28. Groups whose rewards", "your own"),
        ("countdown-rloo", {}, {}, "mean of the others", "GRPO"),
        ("countdown-grpo", {"loss": "sapo"}, {"registered": ["loss"]}, "own: sapo", "GRPO"),
        ("calculator-grpo", {"task": "정렬"}, {"registered": ["task"]}, "own: 정렬", "PPO"),
        ("calculator-grpo", {"algorithm": "reinforce"}, {}, "REINFORCE", "GRPO"),
        ("smollm2-grpo", {}, {}, "LoRA adapter on smollm2", "your own"),
        ("cliff-q", {"method": "sarsa"}, {}, "SARSA", "Q-learning"),
        ("cliff-q", {"trainer": None}, {}, "trainer of your own", "table"),
    ],
)
def test_a_method_is_described_by_its_settings(recipe, changes, more, said, unsaid):
    config = runs.load_recipe(recipe).model_dump(mode="json") | changes
    for stored in (config, {"trainer": "budgeted", "recipe": config}):
        description = methods.describe(as_run(stored, **more), Texts("en"))
        assert said in description and unsaid not in description


@pytest.mark.parametrize("language", ["ko", "en"])
def test_every_trainer_is_described_and_every_budget_named(language):
    text, stored = Texts(language), STORED.glob("*/card.json")
    recipes = {kind: name for name, kind in TRAINER.items()}
    assert recipes.keys() == KINDS.keys() - {"budgeted"}
    configs = [runs.load_recipe(name).model_dump(mode="json") for name in recipes.values()]
    for config in configs + [runs.read_card(card.parent)["config"] for card in stored]:
        assert text("how.unknown") not in methods.describe(as_run(config), text)
    assert all(text.find(f"name.{unit}") for unit in (*metering.UNITS, *budgets.UNITS))


def test_every_metric_that_a_trainer_logs_has_a_name_and_a_meaning(quick_evaluation):
    """tests/real_models holds the same of the TRL trainers."""
    one_each = {TRAINER[name]: name for name in SMALL if not name.startswith("tiny")}
    everything = {"kl_weight": 0.1, "entropy_weight": 0.1, "sampler_bits": 8}
    cases = [(name, {}) for name in one_each.values()]
    cases.append(("countdown-dapo", everything | {"correction": "weighted"}))
    logged = set()
    for name, changes in cases:
        trainer = runs.make_trainer(runs.load_recipe(name, **SMALL[name] | changes))
        values = {"training": trainer.step(), "held_out": trainer.evaluate()}
        values["training"] |= {"recipe_steps": 1, "budget_spent": 1}  # a comparison adds these
        for size in ("problems", "episodes", "pairs"):
            values["held_out"].pop(size, None)
        curves = {curve: [{"values": found}] for curve, found in values.items()}
        run = as_run(trainer.config.model_dump(mode="json"), **curves)
        for text, curve in product(map(Texts, ("ko", "en")), curves):
            for key, metric in metrics.explain(run, curve, text).items():
                assert text.find(f"name.{key}") and metric.meaning != text("meaning.unknown"), key
                logged.add(key)
    assert {"length", "truncated", "entropy", "reward_correct", "weights_capped"} <= logged


def test_a_metric_is_explained_as_its_own_trainer_means_it():
    def explain(trainer, *keys, **more):
        run = as_run({"trainer": trainer}, training=[{"values": dict.fromkeys(keys)}], **more)
        return list(metrics.explain(run, "training", Texts("en")).values())

    assert len({explain(trainer, "kl")[0].meaning for trainer in ("ppo", "rlhf", "trl_grpo")}) == 3
    named = [metric.name for metric in explain("group", "pass@1/3", "pass@8", "reward_{x}", "odd")]
    assert named == ["pass@1 at level 3", "pass@8", "reward part {x}", "odd"]
    functions = ["margin_rewards", "length_rewards"]
    parts = explain("trl_grpo", "margin", "length", "reward_length", reward_functions=functions)
    assert [p.name for p in parts] == [
        "reward part margin",
        "response length",
        "reward part length",
    ]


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


@pytest.fixture(scope="module")
def three(trained, tmp_path_factory):
    """Pages on two runs of Countdown and an agent's. Each run's answers say whose they are."""
    out, summary = tmp_path_factory.mktemp("three"), json.loads(json.dumps(trained[1]))
    first = summary["runs"][0]
    others = summarise(out, {"RLHF-PPO": [STORED / "rlhf"], "Agent": [STORED / "agent"]}, None)
    summary["runs"] = [first, *others["runs"]]
    summary["runs"][1]["config"]["reward_model"] = None
    summary["runs"][1]["seed"] = 1
    for run in summary["runs"]:
        own = {"text": f"by {run['method']}", "correct": True}
        run["answers"] = [answer | {"after": own} for answer in first["answers"]]
    for name, page in pages.in_both_languages(summary, "en").items():
        (out / name).write_text(page, encoding="utf-8")
    return out


def shown(page):
    """What the controls say, and what is under them."""
    page.wait_for_load_state()
    chosen = [page.locator(f"#{name} option:checked").inner_text() for name in ("run", "metric")]
    answer = page.locator(".answer samp").nth(1).inner_text()
    return *chosen, answer, page.locator("#chart .label").last.text_content()


@pytest.mark.browser
def test_back_reload_and_the_language_switch_keep_a_run_with_its_own_answers(visit, three):
    page = visit(three / "explore.html")
    page.locator("#metric").select_option("training:loss")
    page.locator("#run").select_option(label="RLHF-PPO, seed 1")
    page.get_by_label("Containing").fill("rlhf")
    chosen = ("RLHF-PPO, seed 1", "loss", "by RLHF-PPO", "loss")
    assert shown(page) == chosen
    page.get_by_role("link", name="Report").click()
    page.go_back()
    assert shown(page) == chosen
    page.get_by_label("DPO").uncheck()
    page.reload()
    assert shown(page) == chosen and [row[0] for row in table(page)] == ["RLHF-PPO"]
    assert page.locator("#answers-note").inner_text().startswith("RLHF-PPO, seed 1: showing 40")
    page.get_by_role("link", name="한국어").click()
    assert shown(page) == ("RLHF-PPO, 시드 1", "손실", "by RLHF-PPO", "손실")
    assert "업데이트가 줄이려는 값" in page.locator("#meaning").inner_text()
    page.get_by_role("link", name="보고서").click()
    assert "보상 모델이 아니라 과제의 검증기" in page.locator("#about").inner_text()
    page.get_by_role("link", name="English").click()
    assert page.url.endswith("/report.html")


@pytest.mark.browser
def test_the_report_explains_itself_and_leads_to_the_agents_answers(visit, three):
    page = visit(three / "report.html")
    assert "not from a learned reward model" in page.locator("#about dd").nth(1).inner_text()
    assert page.get_by_text("The share right with the tool switched off.").is_visible()
    page.locator("details", has_text="by Agent").get_by_role("link").click()
    assert shown(page)[::2] == ("Agent, seed 0", "by Agent")
    assert abs(page.locator("#answers").bounding_box()["y"]) < 100


@pytest.mark.browser
def test_an_empty_chart_names_the_control_to_change(visit, three):
    page = visit(three / "explore.html")
    note = page.locator("#chart-note")
    page.locator("#metric").select_option("training:kl")
    assert "no “KL divergence” for DPO. Choose another metric" in note.inner_text()
    page.get_by_label("RLHF-PPO").uncheck()
    page.locator("#metric").select_option("held_out:pass@1")
    page.locator("#unit").select_option("generated_tokens")
    assert note.inner_text().endswith("not counted for DPO. Choose another horizontal axis.")
    for box, advice in (
        ("0", "another seed"),
        ("1", "least one seed"),
        ("DPO", "least one method"),
    ):
        page.get_by_label(box, exact=True).uncheck()
        assert advice in note.inner_text() and "metric" not in note.inner_text()


@pytest.mark.browser
def test_a_table_says_that_it_goes_on_only_when_it_does(visit, three):
    page = visit(three / "report.html")
    hint = """table => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() =>
        done([table.scrollWidth > table.clientWidth, getComputedStyle(table, "::before").display])
    )))"""
    assert page.locator(".scroll").first.evaluate(hint) == [True, "block"]
    page.set_viewport_size({"width": 1400, "height": 800})
    assert page.locator(".scroll").first.evaluate(hint) == [False, "none"]
