"""Links are written to work in the repository. This says where each leads on the site."""

import re
from collections.abc import Callable
from pathlib import Path

from repository import FRONT, ROOT, path_of, prose_of

# A link to another file, such as [fonts](../docs/figures.md#fonts). One that starts with / is for the site already.
LINK = re.compile(r"\[(?P<words>[^\]]*)\]\((?P<path>[\w.][\w./-]*)(?P<anchor>#[^)]*)?\)")
# Text that Jupyter and GitHub hide, such as <!-- on the site: Or [play](/play.md). --> In backticks it stays.
FOR_THE_SITE = re.compile(r"(?<!`)<!-- on the site:(?P<text>.*?) ?-->", re.DOTALL)
# A block of code between lines of ```. Splitting at these leaves the prose in the even places.
FENCED_CODE = re.compile(r"(```.*?```)", re.DOTALL)

MOVED = {FRONT: "index.ipynb", ROOT / "README.md": "index.ipynb", ROOT / "figures/README.md": "gallery.md"}


def is_source(file: Path) -> bool:
    """Tell whether a file is code, which the site shows on a page of its own."""
    return file.suffix in (".py", ".pyi", ".js")


def page_of(file: Path) -> str | None:
    """Return the page that shows a file, as Sphinx reads it, or None for a picture or other download."""
    if file in MOVED:
        return MOVED[file]
    if is_source(file):
        return path_of(file).replace(".", "_") + ".md"
    return path_of(file) if file.suffix in (".md", ".ipynb") else None


def address_of(file: Path) -> str:
    """Return the way from the top of the built site to a file's page, or else to the file."""
    page = page_of(file)
    return f"{page.rpartition('.')[0]}.html" if page else path_of(file)


def linked_files(page: Path) -> set[Path]:
    """Return the files that a notebook or a page of the manual links to."""
    targets = {(page.parent / link["path"]).resolve() for link in LINK.finditer(prose_of(page))}
    return set(filter(Path.is_file, targets))


def in_prose(text: str, change: Callable[[str], str]) -> str:
    """Return Markdown with a change made everywhere but in its blocks of code."""
    parts = FENCED_CODE.split(text)
    parts[::2] = map(change, parts[::2])
    return "".join(parts)


def _relink(text: str, folder: Path, new_link: Callable[[str, Path, str], str]) -> str:
    def replaced(link: re.Match[str]) -> str:
        target = (folder / link["path"]).resolve()
        return new_link(link["words"], target, link["anchor"] or "") if target.is_file() else link[0]

    return in_prose(text, lambda prose: LINK.sub(replaced, prose))


def on_the_site(text: str, folder: Path) -> str:
    """Return Markdown from a folder of the repository as the site has it, wherever its page may be."""

    def new_link(words: str, target: Path, anchor: str) -> str:
        if target.suffix == ".md" and words == f"`{path_of(target)}`":
            words = ""  # MyST fills in the page's title
        return f"[{words}](/{page_of(target) or path_of(target)}{anchor})"

    uncovered = in_prose(text, lambda prose: FOR_THE_SITE.sub(r"\g<text>", prose))
    return _relink(uncovered, folder, new_link)


def away_from_the_site(text: str, folder: Path, url: str) -> str:
    """Return Markdown from a folder of the repository, with links that lead to the published site from anywhere."""
    return _relink(text, folder, lambda words, target, anchor: f"[{words}]({url}{address_of(target)}{anchor})")
