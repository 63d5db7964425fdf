"""Real kernels, on the sample course."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress

import nbformat
import psutil
import pytest

from generator import manifest, runs, unfinished
from generator.accept import accept
from generator.audit import audit
from generator.build import build
from generator.check import check
from generator.fingerprints import of_cell
from generator.guards import unguarded
from generator.lesson import read_lesson
from generator.new import new_lesson
from rl_core.errors import InputError

MEASURE = "lesson.record(total=total)"


def cells(project, language):
    return {c.id: c for c in nbformat.read(project.file(f"{language}.ipynb"), 4).cells}


def records(project):
    return manifest.records(project, "L00_sample")


def test_the_two_notebooks_share_their_code_and_differ_in_language(project):
    korean, english = cells(project, "ko"), cells(project, "en")
    assert list(korean) == list(english) == [cell.metadata.id for cell in korean.values()]
    code = [key for key, cell in korean.items() if cell.cell_type == "code"]
    does = [[of_cell(unguarded(book[key].source)) for key in code] for book in (korean, english)]
    assert [key for key, ko, en in zip(code, *does, strict=True) if ko != en] == ["parameters"]
    assert "목표와 같으면 1.0" in korean["write-reward"].source
    assert "replace this line" not in korean["write-reward"].source
    assert "This run's result: The total is 0.25." in english["auto-tally"].outputs[0].text
    assert (korean["reading"].source, english["reading"].source) == (
        "합은 0.25입니다.",
        "The total is 0.25.",
    )
    [printed] = english["measure"].outputs  # one piece, and no progress bar
    assert printed.text.endswith("Hello\nHello\nHello\n")
    assert korean["picture"].outputs[0].metadata["image/png"]["alt"] == "빈 그림"
    assert english["picture"].metadata.tags == ["deep-dive", "plumbing"]
    assert "5 min core, 12 min with" in english["title"].source
    assert "NotImplementedError" in english["write-reward"].source
    assert "sorted(" not in english["write-reward"].source
    assert "sorted(parsed.numbers)" in english["auto-solution-write-reward"].source
    assert "sorted" not in english["reward-hint"].source


def test_a_prose_edit_is_named_then_accepted_then_built_with_no_kernel(project, monkeypatch):
    project.edit("ko", "응답 8개를 뽑습니다.", "응답을 8개 뽑아 봅시다.")
    stale = str(check(project)[0])
    assert stale.startswith("lessons_src/en/L00_sample.py:1 [title]: stale")
    assert "\n    - 응답 8개를 뽑습니다.\n    + 응답을 8개 뽑아 봅시다.\n    Fix" in stale
    said = []
    assert build(project, say=said.append) == []
    assert "accept L00 title" in said[0]
    assert "뽑아 봅시다" not in cells(project, "ko")["title"].source
    with pytest.raises(InputError, match="Did you mean 'title'"):
        accept(project, "L00", ["titel"])
    assert accept(project, "L00", ["reading"]) == []
    assert accept(project, "L00", ["title"]) == ["title"]
    monkeypatch.delattr(runs, "execute")
    assert build(project) == check(project, strict=True) == []
    assert "뽑아 봅시다" in cells(project, "ko")["title"].source


def test_a_library_edit_starts_a_kernel_only_when_strict(project, replayed, monkeypatch):
    with (project.library / "plots/style.py").open("a") as style:
        style.write("WIDER = True\n")
    project.edit("en", "Try sorting.", "Sort them.")
    said = []
    with monkeypatch.context() as patch:
        patch.delattr(runs, "execute")
        assert build(project, say=said.append) == check(project) == []
    assert "Sort them." in cells(project, "en")["reward-hint"].source
    assert "older library: L00" in said[-1]
    assert [finding.fix for finding in check(project, strict=True)] == [
        "Run: python start.py build L00 --strict"
    ] * 2
    assert build(project, strict=True) == check(project, strict=True) == []
    assert len(records(project)) == 4


def test_comments_reach_the_notebook_with_no_kernel(project, monkeypatch):
    [path] = [
        p for p in project.library.rglob("*.py") if b"def correctness_reward" in p.read_bytes()
    ]
    shown = r'(def correctness_reward.*\n)    """'  # the exercise shows all down to the docstring
    commented = re.sub(shown, r'\1    # A comment.\n    """Reworded. ', path.read_text("utf-8"))
    path.write_text(commented, "utf-8")
    project.edit("ko", MEASURE, f"{MEASURE}  # for the prose")
    monkeypatch.delattr(runs, "execute")
    stale_korean, stale_cell, *_ = check(project)
    assert "this cell's text is not the source's" in str(stale_cell)
    korean = project.root / "lessons_src/ko/docstrings.yaml"
    advised = re.sub(r"src: \w+", stale_korean.fix[-16:], korean.read_text("utf-8"), count=1)
    korean.write_text(advised, "utf-8")
    assert build(project, strict=True) == check(project, strict=True) == []
    built = cells(project, "en")
    assert '# A comment.\n    """Reworded. ' in built["write-reward"].source
    assert "# for the prose" in built["measure"].source
    assert built["measure"].outputs


def test_accepting_a_catalogue_text_changes_one_line(project):
    project.edit("catalogue", "안녕하세요", "안녕")
    before = project.file("catalogue").read_text("utf-8").splitlines()
    assert accept(project, "L00") == ["hello"]
    after = project.file("catalogue").read_text("utf-8").splitlines()
    assert [a.split(":")[0] for a, b in zip(after, before, strict=True) if a != b] == ["    src"]


def test_a_rebuild_changes_no_byte_even_beside_a_stray_kernel(project, tmp_path, monkeypatch):
    stray = tmp_path / "jupyter/kernels/python3"
    stray.mkdir(parents=True)
    (stray / "kernel.json").write_text(
        json.dumps({"argv": ["false"], "display_name": "x", "language": "python"})
    )
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    with project.file("manifest").open("a") as torn:
        torn.write('{"schema_version": 1, "comm')
    before = project.notebooks()
    assert build(project, force=True) == []
    assert project.notebooks() == before
    assert [record["status"] for record in records(project)] == ["passed"] * 4


def test_a_code_edit_reaches_both_notebooks_and_runs_only_that_lesson(
    project, replayed, monkeypatch
):
    for language in ("ko", "en"):
        shutil.copy(project.file(language), project.source("L12_other", language))
    shutil.copy(project.file("catalogue"), project.catalogue_path("L12"))
    assert build(project) == []
    assert "(L12_other.ipynb)" in cells(project, "en")["auto-footer"].source
    assert len(records(project)) == 2
    monkeypatch.undo()  # real kernels from here on
    project.edit("ko", "0.25 + SEED", "0.75 + SEED")
    assert build(project) == check(project, strict=True) == []
    assert all(
        "0.75" in cells(project, lang)[key].source
        for lang in ("ko", "en")
        for key in ("measure", "reading")
    )
    assert (len(records(project)), len(manifest.records(project, "L12_other"))) == (4, 2)


def test_a_failure_in_one_language_keeps_both_notebooks_and_is_recorded(project):
    before = project.notebooks()
    failing = 'assert LANG == "ko", __import__("os").getcwd()'
    project.edit("ko", "from rl_core import plots", f"{failing}\nfrom rl_core import plots")
    [finding] = build(project)
    assert "[imports]: (en) an error: AssertionError" in str(finding)
    assert project.notebooks() == before
    [failed] = [record for record in records(project) if record["status"] == "failed"]
    assert "AssertionError" in failed["errors"][0]
    assert "course-" not in failed["errors"][0]


def test_the_languages_must_measure_the_same(project, replayed):
    replayed["ko"].report["values"]["total"] += 0.01
    assert "'total' differs by language" in str(build(project, force=True)[0])


def test_a_printed_number_must_be_the_same_in_both_languages_unless_volatile(project):
    built = [nbformat.read(project.file(f"{code}.ipynb"), 4) for code in ("ko", "en")]
    next(c for c in built[1].cells if c.id == "measure").outputs[0].text += "took 0.37 s"
    both = list(zip(built, records(project), strict=True))
    [finding] = runs.disagreements(read_lesson(project, "L00_sample"), both)
    assert "[measure]: the languages print different numbers: 0.37" in str(finding)
    project.edit("ko", 'id="measure"', 'id="measure" tags=["volatile"]')
    assert runs.disagreements(read_lesson(project, "L00_sample"), both) == []


def test_a_notebook_edited_by_hand_is_set_aside(project):
    project.edit("en.ipynb", "Try sorting.", "My own note.")
    said = []
    assert build(project, say=said.append) == check(project) == []
    [kept] = project.root.glob("notebooks/edited/*")
    assert "My own note." in kept.read_text("utf-8")
    assert kept.name in "".join(said)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("import sys; sys.exit(0)", r"[parameters]: (ko) an error: SystemExit"),
        ("print(json)", "NameError"),
    ],
)
def test_a_run_that_ends_early_fails(project, code, message):
    project.edit("ko", "SEED = 0", f"SEED = 0\n{code}")
    _, findings = audit(project, languages=["ko"])
    assert message in str(findings[0])


def test_an_audit_reports_a_false_claim_a_fallback_and_missing_glyphs_and_writes_nothing(project):
    project.edit("ko", '", correctness_reward)', '", lambda *_: 0.5)')
    project.edit(
        "ko", 'title(lesson.text("hello"))', 'title("\\u0e01"); axes.set_xlabel("$a$ \\u0e02")'
    )
    before = project.notebooks(), records(project)
    _, findings = audit(project, languages=["en"], seed=7, solved=True)
    found = "\n".join(map(str, findings))
    assert "the claim 'small' is false" in found
    assert "wrong_value, not passed" in found
    assert "3585" in found  # through warnings, for plain text
    assert "U+e02" in found  # through logging, for mathtext
    assert (project.notebooks(), records(project)) == before


def test_core_solved_seed_switches_and_record(project):
    project.edit("ko", "# copy weights", "1 / 0")
    project.edit("ko", "SEED = 0", "SEED = 0\nREAL_MODEL = False")
    project.edit("ko", "0.25 + SEED", "0.25 + SEED + REAL_MODEL")
    options = {"core": True, "solved": True, "seed": 2, "switches": {"REAL_MODEL": True}}
    [run], findings = audit(project, languages=["ko"], record=True, **options)
    assert findings == []
    assert run.facts["values"] == {"total": 3.25}
    assert records(project)[-1].items() >= {"command": "audit", **options}.items()


def test_an_audit_refuses_a_switch_that_it_cannot_set(project):
    project.edit("ko", "SEED = 0", "SEED = 0\nREAL_MODEL = False")
    with pytest.raises(InputError, match="Did you mean 'REAL_MODEL'"):
        audit(project, switches={"REAL_MODLE": True})
    with pytest.raises(InputError, match="cannot be 'Flase'"):
        audit(project, switches={"REAL_MODEL": "Flase"})


def test_an_audit_runs_on_this_checkouts_library(project):
    (project.library / "plots/style.py").write_text("raise RuntimeError('broken here')")
    _, [finding] = audit(project, languages=["ko"])
    assert "broken here" in finding.problem


def test_a_hung_cell_is_stopped_at_the_time_limit(project):
    project.edit("ko", "SEED = 0", "SEED = 0\n__import__('time').sleep(500)")
    _, [finding] = audit(project, languages=["ko"], time_limit=4, record=True)
    assert records(project)[-1]["status"] == "failed"
    assert "time limit of 4 s" in finding.problem


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_for(condition):
    for _ in range(1200):
        if result := condition():
            return result
        time.sleep(0.1)
    pytest.fail("It never happened.")


@pytest.mark.skipif(os.name == "nt", reason="POSIX signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_a_killed_build_leaves_no_process_and_no_changed_notebook(project, tmp_path, name):
    before, started = project.notebooks(), tmp_path / "started"
    project.edit(
        "ko",
        "SEED = 0",
        'SEED = 0\nimport os, time\nopen(os.environ["STARTED"], "w")\ntime.sleep(500)',
    )
    environment = os.environ | {"STARTED": str(started), "TMPDIR": str(tmp_path)}
    builder = psutil.Popen(
        [sys.executable, "-m", "generator", "build"],
        cwd=project.root,
        env=environment,
        stdout=subprocess.DEVNULL,
    )
    wait_for(started.exists)
    family = builder.children(recursive=True)
    builder.send_signal(getattr(signal, name))
    builder.wait()
    wait_for(lambda: not any(map(alive, family)))
    assert project.notebooks() == before
    added = records(project)[2:]
    assert {record["status"] for record in added} == {"failed"}
    assert ("interrupted" if name == "SIGTERM" else "killed") in added[-1]["errors"][0]
    assert len({record["language"] for record in added}) == len(added)
    assert not [*project.manifests.glob(".running/*.json"), *tmp_path.glob("course-*/work")]


def test_a_run_that_died_with_its_machine_is_recorded_by_the_next_build(project):
    with subprocess.Popen([sys.executable, "-c", ""]) as gone:
        pass
    killed = {"schema_version": 1, "status": "failed"}
    running = unfinished.announce(project.file("manifest"), "ko", killed)
    shutil.copy(running, running.with_name(f"L00_sample.en.{gone.pid}.json"))
    assert build(project) == []
    assert records(project)[2:] == [killed]
    assert running.exists()  # its command, this process, is alive


@pytest.mark.skipif(os.name == "nt", reason="POSIX process groups")
def test_a_dead_kernel_is_recorded_and_leaves_no_child(project, tmp_path, monkeypatch):
    monkeypatch.setenv("CHILD", str(tmp_path / "child"))
    code = """import os, pathlib, subprocess
pathlib.Path(os.environ["CHILD"]).write_text(str(subprocess.Popen(["sleep", "200"]).pid))
os._exit(0)"""
    project.edit("ko", "SEED = 0", f"SEED = 0\n{code}")
    _, [finding] = audit(project, languages=["ko"], record=True)
    assert "[parameters]: (ko) the run stopped here: DeadKernelError" in str(finding)
    assert "DeadKernelError" in records(project)[-1]["errors"][0]
    with suppress(psutil.NoSuchProcess):
        child = psutil.Process(int((tmp_path / "child").read_text()))
        wait_for(lambda: not alive(child))


def test_a_library_file_saved_during_a_run_is_not_recorded_as_its_source(
    project, replayed, monkeypatch
):
    def saving(*_):
        with (project.library / "plots/style.py").open("a") as style:
            style.write("# saved\n")
        return replayed["ko"]

    monkeypatch.setattr(runs, "execute", saving)
    [run], _ = audit(project, languages=["ko"])
    assert manifest.changed_files(project, "L00_sample", run.facts, strict=True) == [
        "rl_core/plots/style.py"
    ]
    assert "style.py was saved meanwhile" in str(run)


def test_a_new_lesson_builds_and_never_replaces_a_file(project):
    assert len(new_lesson(project, "L20_self_play")) == 3
    assert build(project, ["L20"]) == check(project, strict=True) == []
    assert "Next: [L20](L20_self_play.ipynb)" in cells(project, "en")["auto-footer"].source
    for name, message in [("L20_other", "exists"), ("L12_a", "exists"), ("../L21_a", "cannot")]:
        with pytest.raises(InputError, match=message):
            new_lesson(project, name)


def test_the_korean_source_runs_as_a_script(project):
    environment = os.environ | {"PYTHONPATH": str(project.root), "PYTHONUTF8": "1"}
    result = subprocess.run(
        [sys.executable, project.file("ko")], env=environment, capture_output=True, encoding="utf-8"
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.endswith("안녕하세요\n[빈 그림]\n")
