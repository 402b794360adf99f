"""A Sphinx extension that lists each passage of the site for search.js, in place of Sphinx's own search.

That one finds whole pages, matches inside words, and fetches its excerpts, which a browser refuses to do from disk.
"""

import json
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from bs4 import BeautifulSoup, Tag
from repository import VENDOR
from sphinx.search.en import SearchEnglish

HEADINGS = ("h1", "h2", "h3")
# The tags, classes and ids whose contents are no passage.
LEFT_OUT = {"summary", ".halving-game", ".invitation", ".downloads", ".notebook", "#how-to-run"}


class Passage(NamedTuple):
    address: str
    section: str
    kind: str  # "heading", "prose", or "detail" for code, a formula or a table's row
    text: str


PASSAGES: dict[str, list[Passage]] = {}


def _text(tag: Tag) -> str:
    """Return an element's words, with cells kept apart, and formulas without TeX's brackets and backslashes."""
    if tag.name == "tr":
        return " · ".join(filter(None, map(_text, tag.find_all(["th", "td"]))))
    return " ".join(_words(tag).split())


def _words(tag: Tag) -> str:
    classes = tag.get_attribute_list("class")
    if "headerlink" in classes:
        return ""
    if "math" in classes:
        return re.sub(r"\\[][(),;!]|\\text\b|[\\{}]", " ", tag.get_text())
    return "".join(_words(child) if isinstance(child, Tag) else str(child) for child in tag.children)


def _blocks(parent: Tag) -> Iterator[Tag]:
    """Yield each heading, paragraph, table row, formula and block of code."""
    for tag in (child for child in parent.children if isinstance(child, Tag)):
        names = {tag.name, f"#{tag.get('id')}", *(f".{name}" for name in tag.get_attribute_list("class"))}
        if names & LEFT_OUT or (tag.name == "section" and parent.get("id") == "gallery"):  # its figures are repeats
            continue
        if names & {*HEADINGS, "p", "tr", "pre", ".math"}:
            yield tag
        else:
            yield from _blocks(tag)


def find_passages(app: Any, page: str, template: str, context: dict[str, Any], doctree: Any) -> None:
    """Give each block of a page an address, and note its text."""
    if doctree is None:
        return
    body, found = BeautifulSoup(context["body"], "html.parser"), PASSAGES.setdefault(page, [])
    title = section = ""
    for tag in _blocks(body):
        if not (text := _text(tag)):
            continue
        kind, target = "prose" if tag.name == "p" else "detail", tag.find_parent("figure") or tag
        if tag.name in HEADINGS:
            kind, target, title = "heading", tag.find_parent("section") or tag, title or text
            section = text if text == title else f"{title} › {text}"
        elif target.name == "figure":
            text += f" ({target['id']})"
        anchor = target.attrs.setdefault("id", f"passage-{len(found)}")
        found.append(Passage(f"{page}.html#{anchor}", section, kind, text))
    context["body"] = str(body)


def write_passages(app: Any, error: Exception | None) -> None:
    """Write the passages, in reading order, as a script, and put MiniSearch beside it."""
    if error:
        return
    passages = [p for page in dict.fromkeys([*app.env.collect_relations(), *PASSAGES]) for p in PASSAGES[page]]
    constants = {"PASSAGES": passages, "STOP_WORDS": sorted(SearchEnglish.stopwords)}
    script = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in constants.items())
    Path(app.outdir, "_static/passages.js").write_text(script, encoding="utf-8")
    (library,) = VENDOR.glob("minisearch-*.cjs")  # npm's dist/umd/index.js, unchanged
    shutil.copyfile(library, Path(app.outdir, "_static/minisearch.js"))


def drop_highlighter(app: Any, page: str, template: str, context: dict[str, Any], doctree: Any) -> None:
    """Leave out the script that marks what Sphinx's search found. It keeps Escape from closing an enlarged figure."""
    context["script_files"] = [file for file in context["script_files"] if "sphinx_highlight" not in str(file.filename)]


def setup(app: Any) -> None:
    app.connect("builder-inited", lambda app: setattr(app.builder, "search", False))
    app.connect("html-page-context", drop_highlighter)
    app.connect("html-page-context", find_passages)
    app.connect("build-finished", write_passages)
