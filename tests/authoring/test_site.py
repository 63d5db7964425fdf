"""The site's inputs and its folder on a small course, then the real site, built once."""

import json
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from os.path import normpath
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from generator import prose
from generator.lesson import read_lesson
from generator.project import Project, number
from generator.site import build_site, building, content, folder, home
from generator.site.links import Links
from generator.site.pages import read_pages
from rl_core.errors import InputError
from rl_core.lesson.catalogue import LANGUAGES, read_catalogue
from rl_core.lesson.course import FURTHER, LESSONS

COURSE = Project(Path(__file__).parents[2])
REPOSITORY = "https://github.com/OWNER/NAME"
needs_extra = pytest.mark.skipif(
    not all(map(find_spec, building._EXTRA)), reason="needs the docs extra"
)


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return root


def contents(root):
    return {p.relative_to(root).as_posix(): p.read_text() for p in root.rglob("[!.]*.*")}


@pytest.fixture
def small(tmp_path):
    """A course of two manual pages, one of them translated."""
    common = COURSE.catalogue_path("common")
    files = {
        COURSE.name(common): common.read_bytes(),
        "docs/guide.md": "# Guide\n\n[한국어](ko/guide.md)\n\n## First steps\n",
        "docs/ko/guide.md": "# 안내\n\n[English](../guide.md)\n\n## 첫 걸음\n",
        "docs/inside.md": "# Inside\n",
        "README.md": "# Course\n",
        "LICENSE": "Terms",
    }
    return Project(write(tmp_path / "내 강좌", files))


@pytest.mark.parametrize(
    ("source", "written", "shown"),
    [
        ("docs/inside.md", "[a](guide.md#first-steps)", "[a](guide.html#first-steps)"),
        ("docs/ko/guide.md", "[a](#첫-걸음)", "[a](guide.html#first-steps)"),
        ("docs/inside.md", "[a](ko/guide.md#%EC%95%88%EB%82%B4)", "[a](guide.html#guide)"),
        ("docs/ko/guide.md", "[a]: ../inside.md", "[a]: inside.html"),
        ("docs/inside.md", '<a href="../README.md">', '<a href="index.html">'),
        ("docs/inside.md", "[a](../LICENSE)", "[a](files/LICENSE.txt)"),
        ("docs/inside.md", "[a](https://example.org/guide.md)", None),
        ("docs/inside.md", "`f[0](x)` and $g[1](y)$", None),
    ],
)
def test_a_link_written_for_github_leads_to_the_same_place(small, source, written, shown):
    links = Links(small, read_pages(small))
    assert links.rewrite(written, small.root / source) == (shown or written)
    assert links.findings == []


@needs_extra
@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("inside.md", "# A\n\n[a](gone.md)", "docs/inside.md:3: the link gone.md leads nowhere"),
        ("inside.md", "# A\n[a](guide.md#first-step)", "Did you mean 'first-steps'"),
        ("inside.md", "# A\n[a](../../private.txt)", "leads nowhere"),
        ("inside.md", "No title", "docs/inside.md:1: a page starts with its title"),
        ("ko/guide.md", "# 안내", "docs/ko/guide.md:1: 1 headings, where the English has 2"),
        ("ko/guide.md", "# 안내".encode("cp949"), "docs/ko/guide.md:1: not UTF-8"),
        ("ko/alone.md", "# 혼자", "docs/ko/alone.md: this page has no English version"),
        ("search.md", "# Search", "cannot have a page named 'search'"),
        ("inside.md", "# A\n\n$$\n\\nosuch x\n$$\n", "docs/inside.md:3: cannot draw the equation"),
    ],
)
def test_a_fault_in_a_page_is_named_and_nothing_is_written(small, tmp_path, name, text, message):
    write(tmp_path, {"private.txt": "not the course's"})
    write(small.root / "docs", {name: text})
    with pytest.raises(InputError, match=message):
        build_site(small, tmp_path / "site")
    assert not (tmp_path / "site").exists()


def test_a_lesson_that_was_never_built_is_named(small):
    for path in [*(COURSE.source("L00_map", c) for c in LANGUAGES), COURSE.catalogue_path("L00")]:
        write(small.root, {COURSE.name(path): path.read_bytes()})
    with pytest.raises(InputError, match=r"start\.py build L00_map"):
        read_pages(small)


def test_a_page_saved_on_windows_reads_the_same(small):
    before = read_pages(small)[0].texts
    saved = "\ufeff" + before["ko"].replace("\n", "\r\n")
    write(small.root, {"docs/ko/guide.md": saved})
    assert read_pages(small)[0].texts == before


def test_a_new_page_joins_the_menu_by_itself(small):
    write(small.root, {"docs/added.md": "# Added"})
    assert home.contents(read_pages(small), "ko", home.words(small, "ko")) == {
        "설명서": {"guide": "안내"},
        "참고 문서(영어)": {"added": "Added", "inside": "Inside"},
    }


def test_the_language_line_goes_and_the_lines_keep_their_numbers(small):
    pages = read_pages(small)
    assert content.document(pages[0], "ko", Links(small, pages)) == "# 안내\n\n\n\n## 첫 걸음\n"


def test_each_of_the_sites_words_is_in_both_languages():
    assert all(text.keys() == {*LANGUAGES} for text in read_catalogue(home.WORDS).entries.values())


def test_a_missing_extra_gives_the_install_command(small, tmp_path, monkeypatch):
    monkeypatch.setattr(building, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r'pip install -c constraints.txt -e "\.\[docs\]"'):
        build_site(small, tmp_path / "site")


def test_a_rebuild_replaces_its_own_files_and_keeps_the_rest(tmp_path):
    out = tmp_path / "out"
    folder.publish(write(tmp_path / "first", {"ko/a.html": "1", "ko/old.html": "1"}), out)
    write(out, {"notes.txt": "mine"})
    folder.publish(write(tmp_path / "second", {"ko/a.html": "2"}), out)
    assert contents(out) == {"ko/a.html": "2", "notes.txt": "mine"}


def test_someones_file_is_never_replaced(tmp_path):
    first = write(tmp_path / "first", {"a.html": "1"})
    with pytest.raises(InputError, match="holds other files"):
        folder.publish(first, write(tmp_path / "notes", {"notes.txt": "mine"}))
    folder.publish(first, out := tmp_path / "out")
    write(out, {"a.html": "mine"})
    [kept] = folder.publish(write(tmp_path / "second", {"a.html": "2", "b.html": "2"}), out)
    assert contents(out) == {"a.html": "mine", kept.newer.name: "2", "b.html": "2"}


def test_every_glossary_and_card_link_names_a_place_in_its_lesson():
    pages = read_pages(COURSE)
    links = Links(COURSE, pages)
    for page in (page for page in pages if page.name in ("glossary", "algorithms")):
        for language in LANGUAGES:
            found = re.findall(r"\]\(L\d\d\w+\.html(.)", content.document(page, language, links))
            assert set(found) == {"#"}
    assert links.findings == []
    with pytest.raises(LookupError, match="Did you mean 'clip'"):
        links.address("notebooks/en/L08_ppo.ipynb#cell-id=clipp", COURSE.root / "README.md")


def test_colab_is_linked_only_with_a_repository():
    lesson = read_pages(COURSE)[0]
    assert not building._facts(lesson, "ko", "")["colab"]
    assert building._facts(lesson, "ko", REPOSITORY)["colab"] == (
        "https://colab.research.google.com/github/OWNER/NAME/blob/colab/ko/L00_map.ipynb"
    )


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """In a subfolder, as on GitHub Pages. A warning would fail the build."""
    out = tmp_path_factory.mktemp("served") / "NAME"
    build_site(COURSE, out, REPOSITORY)
    return out


@needs_extra
def test_the_site_holds_the_whole_course_and_needs_nothing_else(site):
    from bs4 import BeautifulSoup

    pages = {p: BeautifulSoup(p.read_bytes(), "html.parser") for p in site.glob("??/*.html")}
    anchors = {path: {tag["id"] for tag in page(id=True)} for path, page in pages.items()}
    names = {*COURSE.stems(), *(path.stem for path in COURSE.root.glob("docs/*.md"))}
    for language in LANGUAGES:
        menu = pages[site / language / "index.html"].select(".sidebar-tree a")
        assert sorted(link["href"] for link in menu) == sorted(f"{name}.html" for name in names)
    for path, page in pages.items():
        other = "en" if path.parent.name == "ko" else "ko"
        assert page.select_one("#language-switch")["href"] == f"../{other}/{path.name}"
        for tag in page(href=True) + page(src=True):
            target = urlsplit(tag.get("href") or tag["src"])
            if target.scheme:
                assert tag.name == "a", f"{path.name} loads {target.geturl()}"
                continue
            file = Path(normpath(path.parent / unquote(target.path))) if target.path else path
            assert file.is_file(), f"{path.name}: {target.geturl()}"
            assert not target.fragment or unquote(target.fragment) in anchors[file]
        assert all(image["alt"].strip() for image in page("img"))
        if path.stem in COURSE.stems():
            check_lesson(page, path)
        elif path.stem in names and other == "en":
            translated = (COURSE.root / "docs/ko" / f"{path.stem}.md").exists()
            assert bool(page("p", "english-only")) != translated
    lessons = {number(stem): read_lesson(COURSE, stem) for stem in COURSE.stems()}
    totals, further = (
        [sum(lessons[n].minutes(*p) for n in part) for p in (["core"], ["core", "deep-dive"])]
        for part in ({*LESSONS} - {*FURTHER}, FURTHER)
    )
    said = pages[site / "en/index.html"].select_one(".further").text
    assert "{} min core, {} min with".format(*further) in said
    assert [total.text for total in pages[site / "en/index.html"].select(".total")] == [
        f"An estimated {minutes // 60} h {minutes % 60} min" for minutes in totals
    ]


def check_lesson(page, path):
    source = COURSE.notebook(path.stem, path.parent.name)
    assert (
        path.parent / page.select_one("a[download]")["href"]
    ).read_bytes() == source.read_bytes()
    cells = json.loads(source.read_bytes())["cells"]
    texts = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown"]
    outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    assert len(page("figure")) == sum("image/png" in data for data in outputs)
    assert len(page.article("math")) >= sum(len(prose.parse(t).equations) for t in texts)
    folded = sum("plumbing" in cell["metadata"]["tags"] for cell in cells)
    assert len(page("details", open=False)) == "".join(texts).count("<details>") + folded
    assert not page.select("details figure, details .cell_output") and "@title" not in page.text
    assert not any(fold.section or fold.find(class_="cell") for fold in page("details"))
    timed = [c for c in read_lesson(COURSE, path.stem).korean if "minutes" in c.options]
    labelled = [label.parent["class"][-1] for label in page("p", "section-label")]
    assert labelled == ["deep-dive" if "deep-dive" in cell.tags else "core" for cell in timed]


class Files(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")  # as on GitHub Pages
        super().end_headers()


@pytest.fixture(scope="module")
def served(site):
    """The site's address on a server on this computer."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=site.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/NAME/"
        server.shutdown()


@pytest.fixture(params=[1400, 360], ids=["desktop", "phone"])
def visit(request, site, served, browser):
    """Opens a page of the site. Asking any other server fails the test."""
    base, faults = served, []
    page = browser.new_page(viewport={"width": request.param, "height": 800}, locale="ko-KR")
    own = (base, site.as_uri())
    page.on("request", lambda asked: asked.url.startswith(own) or faults.append(asked.url))
    page.on("pageerror", faults.append)
    page.on("response", lambda reply: reply.status < 400 or faults.append(reply.url))

    def open_page(name):
        page.goto(name if name.startswith("file:") else base + name)
        page.evaluate("document.fonts.ready.then(() => true)")
        return page

    yield open_page
    page.close()
    assert faults == []


@pytest.mark.browser
def test_each_page_shows_its_equations_and_figures_and_fits_the_window(site, visit):
    measure = """() => {
        for (const fold of document.querySelectorAll("details")) fold.open = true;
        const all = (selector) => [...document.querySelectorAll(`article ${selector}`)];
        const box = (element) => element.getBoundingClientRect();
        const stacked = (f) => box(f.children[0]).bottom <= box(f.children[1]).top + 1;
        return {
            overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
            blank: all("img").filter((i) => !i.naturalWidth || box(i).right > innerWidth).length,
            flat: all("mfrac").filter((f) => !box(f).height || !stacked(f)).length,
        };
    }"""
    page = visit("ko/L12_grpo.html")
    # What fits a phone fits a wider window, so there a few pages will do.
    names = ["*"] if page.viewport_size["width"] < 500 else ["index", "L12_grpo", "commands"]
    paths = [path for name in names for path in site.glob(f"??/{name}.html")]
    faults = {p: visit(p.relative_to(site).as_posix()).evaluate(measure) for p in paths}
    assert faults and {path: found for path, found in faults.items() if any(found.values())} == {}
    visit("ko/L12_grpo.html")
    assert page.locator("mfrac").count() and page.locator("figure img").count()
    assert page.evaluate("[...document.fonts].map((font) => font.status)") == ["loaded"]


@pytest.mark.browser
def test_korean_search_looks_past_particles(site, visit):
    def hits(query):
        page.locator("form.search input").fill(query)
        return page.locator("#search-hits a").evaluate_all("all => all.map(a => a.hash)")

    page = visit("ko/search.html")
    bare = hits("어드밴티지")
    assert bare and hits("어드밴티지를") == bare and hits("어드밴티지에서는") == bare
    assert hits("보상모델") and hits("PPO는") == hits("ppo") != []
    assert hits("없는낱말") == hits("<img src=x onerror=f()>(") == []
    visit((site / "ko/search.html").as_uri())
    assert hits("어드밴티지") == bare  # with no server

    page = visit("index.html")
    page.wait_for_url("**/ko/index.html")
    if page.locator(".nav-overlay-icon").is_visible():
        page.locator(".nav-overlay-icon").click()
    page.get_by_placeholder("검색").fill("어드밴티지")
    page.keyboard.press("Enter")
    page.locator("#search-hits a[href^=L12]").first.click()
    assert page.locator(":target .highlighted").first.inner_text() == "어드밴티지"


@pytest.mark.browser
def test_a_reader_unfolds_a_solution_takes_the_fast_path_and_switches_language(visit):
    page = visit("en/L12_grpo.html")
    solution = page.locator("details", has_text="Solution").first
    assert not solution.locator("pre").is_visible()
    solution.locator("summary").click()
    assert solution.locator("pre").is_visible()

    code = page.locator("section.deep-dive .cell").first
    assert code.is_visible()
    page.get_by_role("button", name="Fast path").click()
    assert not code.is_visible()
    page.get_by_role("button", name="Unfold").first.click()
    assert code.is_visible()
    page.get_by_role("button", name="Fold", exact=True).click()
    assert not code.is_visible()

    anchor = page.locator("section.deep-dive").last.get_attribute("id")
    page = visit(f"en/L12_grpo.html#{anchor}")
    page.locator("#language-switch").click()
    page.wait_for_url(f"**/ko/L12_grpo.html#{anchor}")
    assert page.locator(":target .cell").first.is_visible() and not code.is_visible()


SAME_HITS = {
    "en": {
        "grpo_loss": ["grpo_loss()", "`grpo_loss(logprobs, mask)`"],
        "KL penalty": ["“KL penalty”", "‘KL penalty’", "KL penalty."],
        "KL-penalty": ["KL–penalty", "KL_penalty"],
        "optimiser": ["optimizer", "Optimizers"],
        "pre-training": ["pre-training,"],
        "normalised": ["normalized"],
        "labeller": ["labeler"],
        "policy": ["policy’s"],
    },
    "ko": {
        "KL-페널티": ["KL페널티", "KL패널티를"],
        "PPO": ["PPO랑", "PPO에서는", "PPO하고", "ＰＰＯ"],
        "페널티": ["패널티", "「페널티」"],
        "그래디언트": ["그레이디언트", "그라디언트가"],
        "타깃 네트워크": ["타겟 네트워크"],
        "샘플러": ["셈플러"],
        "평가": ["평가는"],
        "optimiser": ["optimizer"],
    },
}


@pytest.mark.browser
@pytest.mark.parametrize(("visit", "language"), [(1400, "ko"), (360, "en")], indirect=["visit"])
def test_search_finds_a_word_however_it_is_written(visit, language):
    page = visit(f"{language}/search.html")
    find = """queries => queries.map(query => {
        const box = document.querySelector("form.search input");
        box.value = query;
        box.dispatchEvent(new Event("input"));
        const hits = [...document.querySelectorAll("#search-hits a")];
        return hits.map(a => a.pathname + a.hash).sort();
    })"""
    for usual, others in SAME_HITS[language].items():
        expected, *found = page.evaluate(find, [usual, *others])
        assert expected and dict(zip(others, found, strict=True)) == dict.fromkeys(others, expected)
    assert page.evaluate(find, ["zzzz", "((", "[a-"])[:2] == [[], []]
    page.locator("form.search input").fill("optimizer")
    page.locator("#search-hits a[href^=glossary]").first.click()
    assert page.locator(":target .highlighted").first.inner_text() == "optimiser"


def top(locator):
    return locator.bounding_box()["y"]


@pytest.mark.browser
def test_the_language_switch_keeps_the_place_in_a_lesson_and_in_the_glossary(visit):
    def switch(to):
        button = page.locator("#language-switch").bounding_box()
        page.mouse.click(button["x"] + 5, button["y"] + 5)  # so it must be in view
        page.wait_for_url(lambda url: f"/{to}/" in url and "at=" not in url)

    page = visit("en/L12_grpo.html")
    cell = page.locator(".cell").nth(page.locator(".cell").count() // 2)
    page.mouse.move(200, 300)
    cell.evaluate("cell => scrollBy(0, cell.getBoundingClientRect().top - 90)")
    switch("ko")
    assert abs(top(cell) - 90) < 10

    page = visit("ko/glossary.html")
    row = page.locator("#term-reward-model")
    row.evaluate("row => scrollBy(0, row.getBoundingClientRect().top - 90)")
    switch("en")
    assert "reward model" in row.inner_text() and 0 <= top(row) < 200


@pytest.mark.browser
def test_a_glossary_link_and_a_card_link_lead_to_their_place(visit):
    page = visit("ko/glossary.html")
    page.evaluate("localStorage.setItem('course-path', 'fast')")  # RLOO is in a deep dive
    page.locator("#term-RLOO a").click()
    page.wait_for_load_state()
    assert 0 < top(page.locator("strong", has_text="RLOO").first) < 800
    page = visit("en/algorithms.html")
    page.locator("#gspo a", has_text="L13").click()
    page.wait_for_load_state()
    assert 0 < top(page.locator("h2", has_text="GSPO")) < 200


@pytest.mark.browser
def test_a_download_says_how_to_run_it_and_exercises_give_nothing_away(site, visit):
    page = visit("ko/L16_evaluation.html")
    note = page.locator("#how-to-run")
    assert not note.is_visible()
    with page.expect_download():
        page.get_by_role("link", name="노트북 내려받기").click()
    assert note.is_visible() and "python start.py --lang ko" in note.inner_text()

    page.locator("summary", has_text="힌트").first.click()
    solution = page.locator("details", has_text="풀이").locator("pre").first
    assert not solution.is_visible() and "globals()" not in page.locator("article").inner_text()
    last_line = solution.text_content().strip().splitlines()[-1].strip()
    assert json.dumps(last_line)[1:-1] not in (site / "ko/sections.js").read_text("utf-8")
    assert page.locator(".tag_tally").inner_text().strip().startswith("노트북에서는")


@pytest.mark.browser
@pytest.mark.parametrize("visit", [360], indirect=True)
def test_on_a_phone_the_contents_close_and_a_wide_table_says_so(visit):
    page = visit("en/L12_grpo.html")
    page.locator(".toc-header-icon").click()
    page.locator(".toc-tree a[data-label]").first.click()
    page.locator(".toc-drawer").evaluate("d => Promise.all(d.getAnimations().map(a => a.finished))")
    assert page.locator(".toc-drawer").bounding_box()["x"] >= 360
    assert 0 < top(page.locator(":target")) < 200

    hints = """() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() =>
        done([...document.querySelectorAll(".table-wrapper, .output:has(table)")].map(table =>
        [table.scrollWidth > table.clientWidth, getComputedStyle(table, "::before").display])))))"""
    found = [*page.evaluate(hints), *visit("ko/tiny-model.html").evaluate(hints)]
    assert set(map(tuple, found)) == {(True, "block"), (False, "none")}
