"""A Sphinx extension that lists each passage of the site for search.js, in place of Sphinx's own search.

That one finds whole pages, matches inside words, and fetches its excerpts, which a browser refuses to do from disk.
"""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from bs4 import BeautifulSoup, Tag
from repository import VENDOR
from sphinx.search.en import SearchEnglish

HEADINGS = ("h1", "h2", "h3")
# The tags, classes and ids whose contents are no passage.
LEFT_OUT = {
    "summary",
    ".halving-game",
    ".invitation",
    ".downloads",
    ".notebook",
    "#how-to-run",
    ".source",
    "form",
    ".tag_exercise",
}
SPOILERS = ("Hint", "Solution")  # the folds under an exercise
LONGEST_TERM = 4  # words: anything longer in bold is a claim, not a term


class Passage(NamedTuple):
    address: str
    section: str
    kind: str  # "heading", "prose", or "detail" for code, a formula or a table's row
    text: str  # a formula is TeX between ⟦ and ⟧
    defines: list[str]


PASSAGES: dict[str, list[Passage]] = {}


def _text(tag: Tag) -> str:
    """Return an element's words, with a table's cells kept apart."""
    if tag.name == "tr":
        return " · ".join(filter(None, map(_text, tag.find_all(["th", "td"]))))
    return " ".join(_words(tag).split())


def _words(tag: Tag) -> str:
    classes = tag.get_attribute_list("class")
    if "headerlink" in classes:
        return ""
    if "math" in classes:
        return f"⟦{tag.get_text().strip()[2:-2]}⟧"  # in place of \( and \), or \[ and \]
    return "".join(_words(child) if isinstance(child, Tag) else str(child) for child in tag.children)


def _terms(paragraph: Tag) -> list[str]:
    """Return the terms that a paragraph defines, which are in bold, and the initials of the long ones."""
    terms = []
    for bold in paragraph.find_all("strong"):
        words = _text(bold).lower().split()
        is_a_sentence = _text(bold).endswith((".", "?", "!", ":"))
        if is_a_sentence or len(words) > LONGEST_TERM:
            continue
        terms.append(" ".join(words))
        if len(words) > 2:
            terms.append("".join(word[0] for word in words))
    return terms


def _blocks(parent: Tag) -> Iterator[Tag]:
    """Yield each heading, paragraph, table row, formula and block of code."""
    for tag in (child for child in parent.children if isinstance(child, Tag)):
        names = {tag.name, f"#{tag.get('id')}", *(f".{name}" for name in tag.get_attribute_list("class"))}
        is_a_repeat = tag.name == "section" and parent.get("id") == "gallery"
        is_a_spoiler = tag.name == "details" and tag.summary is not None and _text(tag.summary) in SPOILERS
        if names & LEFT_OUT or is_a_repeat or is_a_spoiler:
            continue
        if names & {*HEADINGS, "p", "tr", "pre", ".math"}:
            yield tag
        else:
            yield from _blocks(tag)


def find_passages(app: Any, page: str, template: str, context: dict[str, Any], doctree: Any) -> None:
    """Give each block of a page an address, and note its text."""
    if doctree is None:
        return
    body = BeautifulSoup(context["body"], "html.parser")
    found = PASSAGES.setdefault(page, [])
    title = section = ""
    for tag in filter(_text, _blocks(body)):
        text = _text(tag)
        if tag.name in HEADINGS:
            kind = "heading"
            target = tag.find_parent("section") or tag
            title = title or text
            section = text if text == title else f"{title} › {text}"
        else:
            kind = "prose" if tag.name == "p" else "detail"
            target = tag.find_parent("figure") or tag
        if target.name == "figure":
            text += f" ({target['id']})"

        anchor = target.attrs.setdefault("id", f"passage-{len(found)}")
        in_a_chapter = kind == "prose" and page.startswith("notebooks/")
        found.append(Passage(f"{page}.html#{anchor}", section, kind, text, _terms(tag) if in_a_chapter else []))
    context["body"] = str(body)


def write_passages(app: Any, error: Exception | None) -> None:
    """Write the passages, in reading order, as a script, and put MiniSearch beside it."""
    if error:
        return
    pages = dict.fromkeys([*app.env.collect_relations(), *PASSAGES])
    passages = [passage for page in pages for passage in PASSAGES[page]]
    constants = {"PASSAGES": passages, "STOP_WORDS": sorted(SearchEnglish.stopwords)}
    script = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in constants.items())
    Path(app.outdir, "_static/passages.js").write_text(script, encoding="utf-8")
    (library,) = VENDOR.glob("minisearch-*.cjs")  # npm's dist/umd/index.js, unchanged
    shutil.copyfile(library, Path(app.outdir, "_static/minisearch.js"))


def setup(app: Any) -> None:
    app.connect("builder-inited", lambda app: setattr(app.builder, "search", False))
    app.connect("html-page-context", find_passages)
    app.connect("build-finished", write_passages)
