"""Sphinx's settings. The language and the title come on its command line."""

import gc

import generator  # noqa: F401  (before myst_nb, whose import it shortens by two seconds)
from rl_core.lesson import equations

gc.set_threshold(100_000)  # at the usual 700, Python searches the pages' trees again and again

extensions = ["myst_nb", "generator.site.extension"]
exclude_patterns = ["files"]
smartquotes = False
highlight_language = "none"

nb_execution_mode = "off"
myst_enable_extensions = ["amsmath", "dollarmath"]
myst_dmath_double_inline = True
myst_all_links_external = True  # links.py has already checked and rewritten them
myst_update_mathjax = False

html_theme = "furo"
html_math_renderer = "mathml"
html_copy_source = False
html_use_index = False
html_show_copyright = False
html_scaled_image_link = False
html_favicon = "static/icon.svg"
templates_path = ["templates"]
html_static_path = ["static", str(equations.STATIC)]
html_css_files = ["course.css"]
html_js_files = ["course.js", "language.js"]
html_theme_options = {
    "top_of_page_buttons": [],
    "light_css_variables": {
        "color-brand-primary": "#00629b",
        "color-brand-content": "#00629b",
        "color-brand-visited": "#00629b",
        "color-core": "#00629b",
        "color-deep": "#935700",
    },
    "dark_css_variables": {
        "color-brand-primary": "#6cbdf0",
        "color-brand-content": "#6cbdf0",
        "color-brand-visited": "#6cbdf0",
        "color-core": "#6cbdf0",
        "color-deep": "#f0b440",
    },
}
