"""A learner's slips in JupyterLab, in the first two exercises of L04, and what each is told."""

import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from generator.project import Project
from generator.render import TALLY_ID, Course
from rl_core.lesson import content
from rl_core.lesson.catalogue import Texts, read_catalogue

pytestmark = pytest.mark.browser

BACKUP = "def bellman_backup(values, transitions, rewards, discount):\n    "
RIGHT = BACKUP + "return rewards + discount * transitions @ values"
SWEEPS = """def value_iteration(transitions, rewards, discount, sweeps):
    values = rewards[:, 0] * 0
    for _ in range(sweeps):
        values = bellman_backup(values, transitions, rewards, discount).amax(dim=1)
    return values"""


class Notebook:
    def __init__(self, page, path, language):
        self.page, self.path = page, path
        self.ids = [cell.id for cell in nbformat.read(path, 4).cells]
        self.text = Texts(language, read_catalogue(content.FOLDER / "common" / content.TEXTS))

    def cell(self, cell_id):
        return self.page.locator(".jp-Notebook .jp-Cell").nth(self.ids.index(cell_id))

    def write(self, cell_id, code):
        self.cell(cell_id).locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+A")
        self.page.keyboard.insert_text(code)

    def start(self, cell_id):
        self.cell(cell_id).locator(".cm-content").click()
        self.page.keyboard.press("Control+Enter")

    def run(self, cell_id, code=None):
        """Returns the cell's output."""
        from playwright.sync_api import expect

        prompt = self.cell(cell_id).locator(".jp-InputPrompt")
        if code:
            self.write(cell_id, code)
        before = prompt.inner_text()
        self.start(cell_id)
        expect(prompt).not_to_have_text(before, timeout=60_000)
        expect(prompt).not_to_contain_text("*", timeout=120_000)
        return self.output(cell_id)

    def output(self, cell_id):
        return self.cell(cell_id).locator(".jp-OutputArea")

    def set_up(self):
        for cell_id in ("parameters", "imports", "maze"):
            self.run(cell_id)


@pytest.fixture(scope="module")
def lab(tmp_path_factory, browser):
    """One server and one browser. Gives a function that opens the lesson in a language."""
    home = tmp_path_factory.mktemp("stuck")
    course = Course(Project(Path(__file__).parents[2]))
    private = {
        f"JUPYTER{name}_DIR": str(home / name)
        for name in ("_CONFIG", "_RUNTIME", "LAB_WORKSPACES", "LAB_SETTINGS")
    }
    command = [sys.executable, "-m", "rl_core", "lessons", "mine", "--no-browser"]
    with subprocess.Popen(
        command, cwd=home, env=os.environ | private, stdout=subprocess.PIPE
    ) as server:
        try:
            url = next(line.decode().strip() for line in server.stdout if b"http://" in line)

            def open_lesson(language):
                notebook = course.render("L04_mdp", language, {})
                last = [cell.id for cell in notebook.cells].index("draw-spread")
                notebook.cells = [
                    cell
                    for index, cell in enumerate(notebook.cells)
                    if index <= last or cell.id == TALLY_ID
                    if cell.cell_type == "code" or {"hint", "solution"} & {*cell.metadata.tags}
                ]
                path = home / "mine" / f"{language}.ipynb"
                nbformat.write(notebook, path)
                page = browser.new_page(viewport={"width": 1200, "height": 5000})
                address, token = url.partition("/lab/")[0], url.partition("?")[2]
                page.goto(f"{address}/lab/workspaces/{language}/tree/{path.name}?{token}")
                page.get_by_text("| Idle").wait_for(timeout=120_000)
                return Notebook(page, path, language)

            yield open_lesson
        finally:
            server.terminate()


def shows(output, text):
    from playwright.sync_api import expect

    expect(output).to_contain_text(text, timeout=60_000)


def test_a_skipped_set_up_and_a_double_click_in_a_hint(lab):
    from playwright.sync_api import expect

    notebook = lab("en")
    shows(notebook.run("maze"), notebook.text("help.not_set_up"))
    shows(notebook.run("check-backup"), "Run the cells in order")

    solution = notebook.page.get_by_text("discount * (transitions @ values)").filter(visible=True)
    hint = notebook.cell("backup-hint")
    hint.locator("summary").click()
    hint.locator("code").first.dblclick()
    expect(hint.locator(".cm-content")).to_be_visible()
    notebook.page.keyboard.press("Shift+Enter")  # on to the solution's cell
    notebook.page.keyboard.press("Enter")
    folded = notebook.cell("auto-solution-write-backup")
    folded.dblclick(position={"x": 50, "y": 12})  # in its margin
    expect(solution).to_have_count(0)
    folded.locator("summary").click()
    expect(solution).to_have_count(1)


def test_each_slip_is_explained_in_korean(lab):
    notebook = lab("ko")
    text, backup = notebook.text, {"name": "bellman_backup", "cell": "bellman_backup"}
    shows(notebook.cell("write-backup"), "이 줄을 지우고")
    shows(notebook.run("maze"), text("help.not_set_up"))
    notebook.set_up()
    shows(notebook.run("check-backup"), text("help.no_exercise", **backup))

    # The first exercise is blank, and the second is right and calls it.
    notebook.run("write-backup")
    shows(notebook.run("check-backup"), text("check.unsolved", **backup))
    notebook.run("write-value-iteration", SWEEPS)
    checked = notebook.run("check-value-iteration")
    shows(checked, text("check.passed", name="value_iteration"))
    shows(checked, text("check.stood_in", earlier="bellman_backup"))
    notebook.run("spread")
    folded = notebook.cell("draw-spread")
    assert not folded.locator(".cm-content").is_visible()
    folded.get_by_text("그림을 그리는 코드").filter(visible=True).click()  # which unfolds it
    assert "※" not in notebook.run("draw-spread").inner_text()  # the figure's claims hold
    shows(notebook.run(TALLY_ID), "0.66")

    for slip in (RIGHT + " +", RIGHT.replace("bellman_backup", "belman_backup")):
        notebook.run("write-backup", RIGHT)
        shows(notebook.run("check-backup"), text("check.passed", **backup))
        ran = notebook.run("write-backup", slip)
        if slip.endswith("+"):
            shows(ran, text("help.syntax"))
        shows(notebook.run("check-backup"), text("check.stale", **backup))

    notebook.run("write-backup", RIGHT)
    notebook.write("write-backup", RIGHT + " * 2")
    with notebook.page.expect_response(
        lambda reply: reply.request.method == "PUT" and "/contents/" in reply.url
    ):
        notebook.page.keyboard.press("ControlOrMeta+S")
    shows(notebook.run("check-backup"), text("check.not_run", **backup))

    # It waits, in place of spinning, to spare the processor.
    loop = BACKUP + "while discount < 9:\n        print('round'); time.sleep(0.05)"
    notebook.run("write-backup", f"import time\n{loop}")
    notebook.start("check-backup")
    shows(notebook.output("check-backup"), "round")
    for key in ("Escape", "i", "i"):  # interrupts the kernel
        notebook.page.keyboard.press(key)
    shows(notebook.output("check-backup"), text("check.interrupted", **backup, lines=""))
    assert ".py" not in notebook.output("check-backup").inner_text()

    shorter = "import rl_core.lesson.time_limit as limit; limit.SECONDS = 0.5"
    notebook.run("write-backup", f"{shorter}\n{loop}")
    stopped = notebook.run("check-backup")
    shows(stopped, "0.5초가 지나도 끝나지 않아 멈췄습니다")
    shows(stopped, "while discount < 9:")
    assert ".py" not in stopped.inner_text()
