"""LaTeX as MathML, which a browser draws with no script."""

from pathlib import Path

from math_core import LatexError, LatexToMathML

STATIC = Path(__file__).with_name("static")
FONT = STATIC / "fonts" / "STIXTwoMath.woff2"
_CONVERTER = LatexToMathML(fancy_error=False)


def as_html(latex: str, display: bool) -> str:
    """Raises `LatexError`. Equations set side by side become pieces that a phone can stack."""
    try:
        mathml = _convert(latex.split(r"\qquad") if display else [latex], display)
    except LatexError:  # the gap was inside brackets or an environment
        mathml = _convert([latex], display)
    return f'<span class="equation {"display" if display else "inline"}">{mathml}</span>'


def _convert(pieces: list[str], display: bool) -> str:
    return "".join(_CONVERTER.convert_with_local_state(p, displaystyle=display) for p in pieces)
