"""The source files that the book links to, each as a page, and a list of them."""

from pathlib import Path

from links import is_source, linked_files, page_of
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_for_filename
from repository import NOTEBOOKS, PAGES, path_of, write


def _link(file: Path, words: str = "") -> str:
    return f"[{words}](/{page_of(file)})"  # with no words, MyST fills in the page's title


def _listing(file: Path) -> str:
    """Return a file's code in colour. Each line carries its indent, so that a narrow screen can wrap it below that."""
    code = file.read_text(encoding="utf-8")
    coloured = highlight(code, get_lexer_for_filename(file.name, stripnl=False), HtmlFormatter(nowrap=True))
    lines = []
    for plain, html in zip(code.splitlines(), coloured.splitlines(), strict=True):
        indent = len(plain) - len(plain.lstrip())
        lines.append(f'<span class="line" style="--indent: {indent}ch">{html}\n</span>')
    return f'<pre class="highlight source">{"".join(lines)}</pre>'


def _page(file: Path, readers: list[Path]) -> str:
    return "\n\n".join(
        [
            "---\norphan: true\nhide-toc: true\n---",
            f"# `{path_of(file)}`",
            f"Read it with {' or '.join(map(_link, readers))}. It is part of [the source](/source.md).",
            _listing(file),
        ]
    )


def _overview(sources: dict[Path, list[Path]]) -> str:
    lines = [
        "# The source",
        "",
        "A chapter builds the plain version of an idea. These files hold the fast versions, which the tests check.",
        "",
        "| Read | And then |",
        "| --- | --- |",
    ]
    for page, files in sources.items():
        links = ", ".join(_link(file, f"`{path_of(file).removeprefix('src/halving/')}`") for file in files)
        lines.append(f"| {_link(page)} | {links} |")
    return "\n".join(lines)


def write_source_pages(folder: Path) -> None:
    """Write a page for each source file that a chapter or the manual links to, and source.md, which lists them."""
    linked = {page: sorted(filter(is_source, linked_files(page))) for page in [*NOTEBOOKS, *PAGES]}
    sources = {page: files for page, files in linked.items() if files}
    for file in set().union(*sources.values()):
        readers = [page for page, files in sources.items() if file in files]
        write(folder / str(page_of(file)), _page(file, readers))
    write(folder / "source.md", _overview(sources))
