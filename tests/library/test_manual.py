import json
import re
from pathlib import Path

import pytest

from rl_core import recipes, runs

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("README*.md"), *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("recipe", recipes.descriptions())
def test_the_manual_names_each_recipe_and_each_of_its_settings(recipe):
    config = runs.load_recipe(recipe)
    pages = [page.read_text(encoding="utf-8") for page in PAGES]
    assert any(f"`{recipe}`" in page for page in pages)
    own = "".join(page for page in pages if f"`trainer: {config.trainer}`" in page)
    assert own
    shared = "".join((ROOT / f"docs/{n}.md").read_text("utf-8") for n in ("commands", "tasks"))
    assert type(config).model_fields.keys() <= set(re.findall(r"`(\w+)[`:]", own + shared))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_to_a_file_and_a_heading(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]+)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file
        assert target.is_file()
        if anchor.startswith("cell-id="):
            cells = json.loads(target.read_bytes())["cells"]
            assert anchor in [f"cell-id={cell['id']}" for cell in cells]
        elif anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
