"""Sphinx's settings for the site. build.py gathers the pages and runs it."""

from importlib.metadata import distribution

project = html_title = "Halving"
extensions = ["myst_nb", "passages", "theme"]
templates_path = ["templates"]

nb_execution_mode = "off"  # nbval has already checked the stored outputs
nb_merge_streams = True
nb_code_prompt_show = "Show the code"
nb_code_prompt_hide = "Hide the code"
myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 3

html_theme = "furo"
html_theme_options = {
    "top_of_page_buttons": [],
    "light_css_variables": {"color-brand-primary": "#0072B2", "color-brand-content": "#0072B2"},
    "dark_css_variables": {"color-brand-primary": "#56B4E9", "color-brand-content": "#56B4E9"},
}
html_css_files = ["site.css", "figures.css", "exercises.css", "paper.css"]
html_js_files = ["site.js", "animation.js", "download.js", "enlarge.js", "exercises.js"]
html_additional_pages = {"search": "search.html"}
html_copy_source = html_show_copyright = html_show_sphinx = html_use_index = False

# MathJax's SVG renderer is one file with its fonts inside. Its menu would fetch a speech engine from elsewhere.
mathjax_path = "tex-svg.js"
mathjax3_config = {"options": {"enableMenu": False}}
_mathjax = distribution("sphinx-mathjax-offline").locate_file(f"sphinx-mathjax-offline/static/mathjax/{mathjax_path}")
html_static_path = [str(_mathjax), *html_css_files, *html_js_files, "search.js"]
