"""Write the static site to site/, from the stored notebooks, docs/ and figures/.

The pages are gathered in the repository's own layout. links.py has the exceptions.
"""

import argparse
import gc
import shutil
import sys
import tempfile
from pathlib import Path

import nbformat
from address import Address, read_address
from animations import write_animations
from chapters import chapter, front_page
from dark import write_dark_figures
from downloads import write_downloads, write_scripts_that_save
from figures import figure_files, gallery
from half_sheet import write_half_sheet
from licences import write_licences
from links import linked_files, on_the_site, page_of
from repository import CHAPTERS, DATA_PAGE, HERE, NOTEBOOKS, PAGES, ROOT, copy, path_of, write
from sources import write_source_pages
from sphinx.cmd.build import build_main

import halving
from halving import widgets

SITE = ROOT / "site"


def _name(page: Path) -> str:
    return path_of(page.with_suffix(""))


def contents() -> dict[str, list[str]]:
    """Return the sidebar: each group's pages, in order. A page of the manual that is not named joins "Reference"."""
    first = ["docs/install", "docs/figures", "docs/formats"]
    for_a_class = ["docs/classroom/lesson", "docs/classroom/worksheet", "docs/classroom/sheets"]
    proofs = [_name(page) for page in PAGES if page.parent.name == "proofs"]
    for_developers = ["docs/api", "source", "docs/performance", "docs/development"]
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


def write_games(source: Path) -> None:
    """Write the games that play.md includes."""
    games = {
        "duel": widgets.duel_game(halving.classic_board()),
        "number": widgets.guessing_game(1000),
        "cheat": widgets.guessing_game(1000, cheat=True),
        "word": widgets.word_game(),
    }
    for name, game in games.items():
        write(source / f"{name}.html", game._repr_mimebundle_()["text/html"])


def gather(source: Path, address: Address) -> None:
    """Put every page, and every file that a page links to, in one folder."""
    write(source / "index.ipynb", nbformat.writes(front_page(contents(), address)))
    for path in CHAPTERS:
        write(source / path_of(path), nbformat.writes(chapter(path, address)))
    for page in PAGES:
        write(source / path_of(page), on_the_site(page.read_text(encoding="utf-8"), page.parent))
    for page in *NOTEBOOKS, *PAGES:
        copy([file for file in linked_files(page) if not page_of(file)], source)

    for page in HERE.glob("*.md"):
        shutil.copy(page, source)
    write(source / "gallery.md", gallery())
    write_games(source)
    write_source_pages(source)


def write_figures(folder: Path) -> None:
    """Put every picture of the book in the site's folder of figures."""
    copy(figure_files(), folder.parent)
    write_dark_figures(folder / "dark")
    write_animations(folder)
    write_half_sheet(folder)
    write_scripts_that_save([file for file in folder.iterdir() if file.is_file()])


def build(address: Address) -> int:
    """Build the site, with warnings as errors, and replace site/ only if that succeeds."""
    gc.set_threshold(100_000)  # pages are made of so many small objects that the usual threshold slows the build
    with tempfile.TemporaryDirectory() as scratch:
        source, built, doctrees = (Path(scratch, name) for name in ("source", "built", "doctrees"))
        gather(source, address)
        write_figures(built / "figures")

        options = ["--fail-on-warning", "--quiet", "--conf-dir", str(HERE), "--doctree-dir", str(doctrees)]
        if status := build_main([*options, str(source), str(built)]):
            return status

        write_downloads(built, address)
        write_licences(built / "licences")
        (built / ".nojekyll").touch()  # or GitHub Pages would hide the folders that start with an underscore
        shutil.rmtree(SITE, ignore_errors=True)
        shutil.copytree(built, SITE)
    return 0


def main() -> int:
    """Run the command, and return its exit status."""
    parser = argparse.ArgumentParser(description="Write the static site to site/.")
    parser.add_argument(
        "--url", default="", help="where it will be published: its notebooks install Halving from there"
    )
    parser.add_argument("--repo", default="", metavar="OWNER/NAME", help="on GitHub, for links to Colab and Binder")
    options = parser.parse_args()
    try:
        address = read_address(options.url, options.repo)
    except ValueError as error:
        sys.exit(str(error))

    if status := build(address):
        return status
    print(f"Wrote the site, for {address.url}" if address.url else "Wrote the site. Open site/index.html.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
