"""`rl-core lessons`, which is what `start.py` ends in, as a learner meets it."""

import json
import os
import re
import signal
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import contextmanager

import pytest

from rl_core.workspace.copying import copy_lessons
from rl_core.workspace.progress import read_progress

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
FOLDER = "내 강의"


@contextmanager
def started(home, *options):
    """The server, in a process group of its own as in a terminal, and the address it prints."""
    command = [sys.executable, "-X", "utf8", "-m", "rl_core", "lessons", FOLDER, "--no-browser"]
    private = {
        f"JUPYTER{name}_DIR": str(home / name)
        for name in ("_CONFIG", "_RUNTIME", "_DATA", "LAB_WORKSPACES")
    }
    with subprocess.Popen(
        [*command, *options],
        cwd=home,
        env=os.environ | private,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
    ) as server:
        try:
            yield server, next(line.strip() for line in server.stdout if "http://" in line)
        finally:
            server.terminate()


def opened(browser, url, height):
    page = browser.new_page(viewport={"width": 1300, "height": height})
    page.goto(url)
    page.get_by_text("| Idle").wait_for(timeout=120_000)
    return page


def test_it_opens_where_the_learner_stopped_and_needs_its_token(tmp_path):
    copy_lessons(tmp_path / FOLDER)
    assert read_progress(tmp_path / FOLDER).to_open("en").name == "L00_map.ipynb"
    worked = tmp_path / FOLDER / "ko/L04_mdp.ipynb"
    worked.write_bytes(worked.read_bytes().replace(b"raise NotImplementedError", b"return 0"))
    with started(tmp_path) as (_, url):
        server, token = re.fullmatch(
            r"(http://127\.0\.0\.1:\d+)/lab/tree/ko/L04_mdp\.ipynb\?token=(\w+)", url
        ).groups()
        contents = f"{server}/api/contents/ko/L04_mdp.ipynb"
        with DIRECT.open(f"{contents}?token={token}") as reply:
            assert json.load(reply)["content"]["metadata"]["course"]["language"] == "ko"
        for address in (contents, f"{server}/rl-core/saving"):
            with pytest.raises(urllib.error.HTTPError, match="403"):
                DIRECT.open(address)


@pytest.mark.browser
@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C is sent to a process group")
def test_opening_changes_nothing_and_ctrl_c_loses_no_edit(browser, tmp_path):
    from playwright.sync_api import expect

    folder = tmp_path / FOLDER
    first, second = folder / "en/L00_map.ipynb", folder / "en/L01_probability.ipynb"
    settings = tmp_path / "_CONFIG/lab/user-settings/@jupyterlab/docmanager-extension"
    settings.mkdir(parents=True)
    (settings / "plugin.jupyterlab-settings").write_text('{"autosave": false}')  # only Ctrl-C saves

    def type_in(text):
        page.locator(".jp-CodeCell .cm-content:visible", has_text="SEED = 0").first.click()
        page.keyboard.press("ControlOrMeta+End")
        page.keyboard.type(text)

    with started(tmp_path, "--lang", "en") as (server, url):
        page, fresh = opened(browser, url, 2000), first.read_bytes()
        expect(page.locator(".jp-InputPrompt", has_text="[ ]").first).to_be_visible()
        expect(page.locator(".jp-InputPrompt", has_text=re.compile(r"\d"))).to_have_count(0)
        expect(page.locator(".jp-OutputArea-output")).to_have_count(0)
        with page.expect_response(lambda r: r.request.method == "PUT" and "/contents/" in r.url):
            page.keyboard.press("ControlOrMeta+S")
        assert first.read_bytes() != fresh
        assert read_progress(folder).last() is None

        type_in("  # in a file that changed on disk")
        first.write_bytes(fresh + b"\n")  # so JupyterLab will ask before it saves, and get no reply
        page.locator("a", has_text="L01").first.click()
        page.get_by_role("heading", name="L01").wait_for()
        type_in("  # typed just now")
        os.killpg(server.pid, signal.SIGINT)
        said = server.communicate(timeout=60)[0]
    assert (server.returncode, "Saved en/L01_probability.ipynb" in said) == (0, True)
    assert "# typed just now" in second.read_text("utf-8")
    [rescued] = folder.glob("en/L00_map.unsaved-*.ipynb")
    assert "changed on disk" in str(json.loads(rescued.read_bytes())["cells"])
    assert first.read_bytes() == fresh + b"\n"
    assert read_progress(folder).to_open("en") == second
    page.close()


@pytest.mark.browser
def test_a_learner_solves_l00_and_runs_all(browser, tmp_path):
    """In Korean. The test above opens the English, and an audit runs it."""
    from playwright.sync_api import expect

    answer = (
        "def correctness_reward(response, problem):\n"
        "    e = parse_expression(extract_answer(response))\n"
        "    wanted = sorted(problem.numbers), problem.target\n"
        "    return bool(e) and (sorted(e.numbers), e.value) == wanted"
    )
    with started(tmp_path, "--lang", "ko") as (_, url):
        page = opened(browser, url, 12000)
        page.locator(".jp-CodeCell .cm-content", has_text="NotImplementedError").click()
        page.keyboard.press("ControlOrMeta+A")
        page.keyboard.insert_text(answer)
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
        outputs = page.locator(".jp-OutputArea-output")
        expect(outputs.filter(has_text="correctness_reward: 통과했습니다")).to_have_count(
            1, timeout=120_000
        )
        expect(outputs.filter(has_text="░")).to_have_count(1, timeout=120_000)  # live progress
        expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0, timeout=600_000)
        expect(page.locator(".jp-OutputArea img")).to_have_count(4)
        expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)
        expect(outputs.filter(has_text="※")).to_have_count(0)
    assert read_progress(tmp_path / FOLDER).lessons[0].status == "done"
    page.close()
