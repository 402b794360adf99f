"""A Sphinx extension with the site's changes to what each page's template is given."""

from typing import Any

from links import address_of
from repository import CHAPTERS, FRONT, title_of

FIRST_CHAPTER = f"notebooks/{CHAPTERS[0].stem}"


def follow_the_book(app: Any, page: str, template: str, context: dict[str, Any], doctree: Any) -> None:
    """Let Next lead from the front page to chapter 1, and Previous back, though the sidebar has pages between them."""
    if page == "index":
        context["next"] = {"link": address_of(CHAPTERS[0]), "title": title_of(CHAPTERS[0])}
    if page == FIRST_CHAPTER:
        context["prev"] = {"link": f"../{address_of(FRONT)}", "title": title_of(FRONT)}


def drop_highlighter(app: Any, page: str, template: str, context: dict[str, Any], doctree: Any) -> None:
    """Leave out the script that marks what Sphinx's search found. It keeps Escape from closing an enlarged figure."""
    context["script_files"] = [file for file in context["script_files"] if "sphinx_highlight" not in str(file.filename)]


def setup(app: Any) -> None:
    app.connect("html-page-context", follow_the_book)
    app.connect("html-page-context", drop_highlighter)
