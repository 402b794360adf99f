"""Write the static site to site/, from the stored notebooks, docs/ and figures/.

The pages are gathered in the repository's own layout, so that a link that works there works on the site. `MOVED` has
the exceptions.
"""

import gc
import re
import shutil
import sys
import tempfile
from pathlib import Path

import nbformat
from chapters import chapter, front_page
from dark import write_dark_figures
from downloads import WHEEL, write_downloads
from figures import figure_files, gallery
from licences import write_licences
from repository import CHAPTERS, FRONT, HERE, ROOT, copy
from sphinx.cmd.build import build_main

import halving
from halving import widgets

DATA_PAGE = ROOT / "src/halving/data/README.md"
MANUAL = [page for page in sorted(ROOT.glob("docs/**/*.md")) if HERE not in page.parents]
PAGES = [*MANUAL, DATA_PAGE, *ROOT.glob("CHANGELOG.md")]
MOVED = {FRONT: "index.ipynb", ROOT / "README.md": "index.ipynb", ROOT / "figures/README.md": "gallery.md"}
LINK = re.compile(r"\[([^\]]*)\]\((?!https?:)([^)#]+)(#[^)]*)?\)")


def _name(page: Path) -> str:
    return page.relative_to(ROOT).with_suffix("").as_posix()


def contents() -> dict[str, list[str]]:
    """Return the sidebar: each group's pages, in order. A page of the manual that is not named joins "Reference"."""
    first = ["docs/install", "docs/figures", "docs/formats"]
    for_a_class = ["docs/classroom/lesson", "docs/classroom/worksheet", "docs/classroom/sheets"]
    proofs = [_name(page) for page in PAGES if page.parent.name == "proofs"]
    for_developers = ["docs/api", "docs/performance", "docs/development"]
    placed = {*first, *for_a_class, *proofs, *for_developers, _name(DATA_PAGE)}
    others = [name for name in map(_name, PAGES) if name not in placed]
    return {
        "Play and browse": ["play", "gallery"],
        "Chapters": list(map(_name, CHAPTERS)),
        "For a class": for_a_class,
        "Proofs": proofs,
        "Reference": [*first, f"Where the data comes from <{_name(DATA_PAGE)}>", *others],
        "For developers": for_developers,
    }


def relink(text: str, folder: Path, source: Path) -> str:
    """Point the links in a text from `folder` at the site's pages, and copy into `source` any other file they name."""

    def on_the_site(link: re.Match[str]) -> str:
        words, target = link[1], (folder / link[2]).resolve()
        if target.name.startswith("06_") and words.lower().startswith("play"):
            return f"[{words}](/play.md)"
        if target in MOVED:
            return f"[{words}](/{MOVED[target]}{link[3] or ''})"
        if target.is_file() and target.suffix not in (".md", ".ipynb"):
            copy([target], source)
        return link[0]

    return LINK.sub(on_the_site, text)


def gather(source: Path) -> None:
    """Put every page, and every file that a page links to, in one folder."""
    notebooks = {Path("index.ipynb"): front_page(contents())} | {p.relative_to(ROOT): chapter(p) for p in CHAPTERS}
    (source / "notebooks").mkdir(parents=True)
    for place, notebook in notebooks.items():
        for cell in (cell for cell in notebook.cells if cell.cell_type == "markdown"):
            cell.source = relink(cell.source, ROOT / place.parent, source)
        nbformat.write(notebook, source / place)
    for page in PAGES:
        text = relink(page.read_text(encoding="utf-8"), page.parent, source)
        text = text.replace("the Halving package from", f'<a href="../{WHEEL}" download>the Halving package</a> from')
        copy([page], source)
        (source / page.relative_to(ROOT)).write_text(text.replace("halving-VERSION-py3-none-any.whl", WHEEL), "utf-8")
    for page in HERE.glob("*.md"):
        shutil.copy(page, source)
    (source / "gallery.md").write_text(relink(gallery(), ROOT, source), encoding="utf-8")
    duel = widgets.duel_game(halving.classic_board())._repr_mimebundle_()["text/html"]
    (source / "duel.html").write_text(duel, encoding="utf-8")


def main() -> int:
    """Build the site, with warnings as errors, and replace site/ only if that succeeds."""
    gc.set_threshold(100_000)  # pages are made of so many small objects that the usual threshold slows the build
    with tempfile.TemporaryDirectory() as scratch:
        source, built, doctrees = (Path(scratch, name) for name in ("source", "built", "doctrees"))
        gather(source)
        options = ["--fail-on-warning", "--quiet", "--conf-dir", str(HERE), "--doctree-dir", str(doctrees)]
        if status := build_main([*options, str(source), str(built)]):
            return status
        copy(figure_files(), built)
        write_dark_figures(built / "figures/dark")
        write_downloads(built)
        write_licences(built / "licences")
        (built / ".nojekyll").touch()  # or GitHub Pages would hide the folders that start with an underscore
        shutil.rmtree(ROOT / "site", ignore_errors=True)
        shutil.copytree(built, ROOT / "site")
    print("Wrote the site. Open site/index.html.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
