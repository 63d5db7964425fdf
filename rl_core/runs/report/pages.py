"""The two pages. Each is one file, with its styles, pictures and data inside it."""

import hashlib
from base64 import b64encode
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import yaml
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from rl_core.runs.report import figures, metrics
from rl_core.runs.report.methods import describe
from rl_core.runs.report.summary import Summary, by_task, cost_unit, methods
from rl_core.runs.report.texts import OTHER, Texts, number

_TEMPLATES = Path(__file__).with_name("templates")
_TRANSLATED = ".translated.html"  # one name for either language, so a rewrite leaves none behind


def in_both_languages(summary: Summary, language: str) -> dict[str, str]:
    """By file name. report.html and explore.html are in `language`."""
    return {
        name + ending: make(summary, Texts(code), ending)
        for code, ending in ((language, ".html"), (OTHER[language], _TRANSLATED))
        for name, make in (("report", report), ("explore", explorer))
    }


def report(summary: Summary, text: Texts, ending: str = ".html") -> str:
    """For reading and printing. It has no script."""
    return report_from(_TEMPLATES, summary, text, figures.panel, **_context(summary, text, ending))


def explorer(summary: Summary, text: Texts, ending: str = ".html") -> str:
    """For filtering runs, metrics and answers."""
    return explorer_from(_TEMPLATES, summary, text, **_context(summary, text, ending))


def report_from(
    folder: Path, summary: Summary, text: Texts, panel: Callable[..., bytes], **values: Any
) -> str:
    tasks = [
        {
            "runs": runs,
            "curves": _base64(panel(figures.draw_curves, runs, summary, text)),
            "results": _base64(panel(figures.draw_results, runs, summary, text)),
        }
        for runs in by_task(summary)
    ]
    budgets = [run["budget"] for run in summary["runs"]]
    counted = {unit: None for budget in budgets for unit, spent in budget.items() if spent}
    values["units"] = list(counted)
    return _render(folder / "report.html", summary, text, "", tasks=tasks, **values)


def explorer_from(folder: Path, summary: Summary, text: Texts, **values: Any) -> str:
    data = {
        "runs": summary["runs"],
        "unit": cost_unit(summary),
        "looks": [[method, look._asdict()] for method, look in figures.looks(summary).items()],
        "texts": text.all,
    }
    script = _own_file(folder / "chart.js") + _own_file(folder / "explore.js")
    return _render(folder / "explore.html", summary, text, script, data=data, **values)


def _context(summary: Summary, text: Texts, ending: str) -> dict[str, Any]:
    """What both pages explain, and how they link to the others."""
    runs = summary["runs"]
    return {
        "described": dict.fromkeys((run["method"], describe(run, text)) for run in runs),
        "explained": [{c: metrics.explain(run, c, text) for c in metrics.CURVES} for run in runs],
        "ending": ending,
        "other": Texts(OTHER[text.language]),
        "other_ending": ".html" if ending == _TRANSLATED else _TRANSLATED,
    }


def _render(page: Path, summary: Summary, text: Texts, script: str, **values: Any) -> str:
    environment = Environment(
        loader=FileSystemLoader(page.parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["number"] = number
    environment.filters["yaml"] = partial(yaml.safe_dump, sort_keys=False, allow_unicode=True)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment.get_template(page.name).render(
        **summary,
        **values,
        page=page.name,
        text=text,
        methods=methods(summary),
        unit=cost_unit(summary),
        caveat=figures.caveat(summary),
        style=_own_file(page.with_name("page.css")),
        script=script,
        script_hash=_base64(hashlib.sha256(script.encode()).digest()),
    )


def _own_file(path: Path) -> Markup:
    """Only our own styles and scripts enter a page unescaped."""
    return Markup(path.read_text(encoding="utf-8"))


def _base64(content: bytes) -> str:
    return b64encode(content).decode()
