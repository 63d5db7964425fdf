"""The pages that a learner needs are in both languages, and keep up with the course."""

import doctest
import re
from collections import Counter
from pathlib import Path

import pytest

from generator import glossary, prose
from generator.checks.parity import HANGUL
from generator.project import Project, number
from generator.site.content import without_language_line
from generator.site.links import Links
from generator.site.pages import Page, read_pages
from rl_core import recipes
from rl_core.errors import InputError
from rl_core.lesson.catalogue import LANGUAGES

COURSE = Project(Path(__file__).parents[2])
TRANSLATED = sorted(path.stem for path in COURSE.root.glob("docs/ko/*.md"))


@pytest.fixture(scope="module")
def pages():
    return {page.name: page for page in read_pages(COURSE)}


def read(name):
    return (COURSE.root / name).read_text("utf-8")


def differences(page, links):
    """What one language has in a section and the other lacks, comments and samples aside."""

    def sections(language):
        text = links.rewrite(without_language_line(page.texts[language]), page.files[language])
        text = re.sub(r" +# .*", "", text)
        text = re.sub(r"```text\n[^`]+```", "```text\nsample\n```", text)
        for section in re.split(r"^(?=#+ )", text, flags=re.MULTILINE):
            facts = prose.parse(section).facts()
            yield Counter({(kind, x): n for kind in facts for x, n in facts[kind].items()})

    pairs = zip(sections("ko"), sections("en"), strict=True)
    return [fact for korean, english in pairs for fact in (korean - english) + (english - korean)]


def test_what_a_learner_needs_is_in_korean():
    needed = "getting-started maths glossary algorithms commands hardware troubleshooting sources"
    assert set(needed.split()) <= set(TRANSLATED)


# The glossary's pages are generated, and the language to start in is meant to differ.
@pytest.mark.parametrize("name", [name for name in TRANSLATED if name != "glossary"])
def test_a_pair_has_the_same_headings_commands_numbers_and_links(pages, name):
    page = pages[name]
    texts = {
        code: re.sub(r"(--lang |my_lessons/)(ko|en)\b", r"\1", t) for code, t in page.texts.items()
    }
    links = Links(COURSE, list(pages.values()))
    assert differences(Page(name, page.files, texts), links) == [], f"docs/ko/{name}.md"
    assert links.findings == []
    assert not HANGUL.search(without_language_line(texts["en"]))
    assert "](../" + name + ".md)" in texts["ko"] and f"](ko/{name}.md)" in texts["en"]


@pytest.mark.parametrize(
    ("old", "new"),
    [("3.11", "3.10"), ("recipes", "recipe"), ("hardware.md", "maths.md"), ("## 경로", "### 경로")],
)
def test_a_change_to_one_language_is_noticed(pages, old, new):
    page, links = pages["getting-started"], Links(COURSE, list(pages.values()))
    changed = Page(page.name, page.files, {**page.texts, "ko": page.texts["ko"].replace(old, new)})
    assert set(differences(changed, links)) > set(differences(page, links))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_glossary_pages_are_current(language):
    fix = "Run: python -m generator.glossary"
    assert read(glossary.PAGES[language]) == glossary.page(COURSE, language), fix


def test_the_glossary_has_each_term_that_a_lesson_defines_and_names_a_lesson_that_uses_it():
    terms = glossary.read_terms()
    known = {term.ko for term in terms}
    assert len(known) == len(terms)
    texts = {number(stem): COURSE.source(stem, "ko").read_text("utf-8") for stem in COURSE.stems()}
    defined = set(re.findall(r"\*\*([^*\n]+)\*\*\([A-Za-z]", "".join(texts.values())))
    assert defined - known == set(), "Add these to generator/glossary.yaml"
    unused = {term.ko for term in terms if term.ko not in texts.get(term.lesson, term.ko)}
    assert unused <= {"가치 함수"}  # L04 teaches it under a shorter name


def test_a_slip_in_the_glossary_is_named_with_its_line(tmp_path):
    path = tmp_path / "glossary.yaml"
    path.write_text(glossary.FILE.read_text("utf-8").replace("lesson:", "lessn:", 1), "utf-8")
    with pytest.raises(InputError, match=r"glossary\.yaml:5: 'lesson'"):
        glossary.read_terms(path)


def test_the_toolboxs_examples_print_what_it_says():
    examples = doctest.DocTestParser().get_doctest(
        read("docs/maths.md").replace("```", ""), {}, "maths.md", None, 0
    )
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted and not result.failed


def test_each_trainer_has_a_card_and_each_cards_recipe_exists():
    named = set(re.findall(r"`([a-z0-9.]+(?:-[a-z0-9.]+)+)`", read("docs/algorithms.md")))
    trainers = {
        name: re.findall(r"^trainer: (\w+)", read(f"rl_core/recipes/{name}.yaml"), re.MULTILINE)[0]
        for name in recipes.descriptions()
    }
    assert named <= trainers.keys()
    assert {trainers[name] for name in named} == set(trainers.values())
