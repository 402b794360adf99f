"""A notebook's text is read in JupyterLab, on GitHub and on the site, and must hold in all three."""

import re
import sys
from urllib.parse import unquote

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbconvert.filters import markdown2html_mistune
from playwright.sync_api import expect, sync_playwright

from halving._cli.tutorial import copy_tutorial
from support.lab_server import running_lab
from support.players import CHROMIUM, needs_browser
from support.tutorial import NOTEBOOKS, ROOT, cells

# Where an order can start: "Change SIZE", "Now rerun it", "To see why, set SIZE".
ORDER = r"(?:^|[,:;] |\b(?:and|then|or|now|can|to) )"
NEEDS_A_KERNEL = re.compile(
    rf"{ORDER}(?:re-?run|edit|upload|uncomment)\b"
    rf"|{ORDER}run (?:it|them|all|everything|th\w+ (?:\w+ )?(?:cell|notebook|chapter))"
    rf"|{ORDER}(?:change|set|put|try|replace|give|make|raise|lower|add|point|choose|type|paste|use)\b.*`(?-i:[A-Z_]{{3,}})\b"
    r"|\b(?:new cell|Run >)",
    re.IGNORECASE,
)


def local_links(path):
    """Return the links to other files, in a notebook's prose and in its stored HTML."""
    every = nbformat.read(path, as_version=4).cells
    html = [output.get("data", {}).get("text/html", "") for cell in every for output in cell.get("outputs", [])]
    prose = [markdown2html_mistune(cell.source) for cell in every if cell.cell_type == "markdown"]
    page = BeautifulSoup("".join([*prose, *(part for part in html if "<a " in part)]), "html.parser")
    links = [link["href"] for link in page.select("a[href]:not(.anchor-link)")]
    return {link for link in links if not link.startswith("https://")}


@pytest.fixture(scope="module")
def readers_folder(tmp_path_factory):
    return copy_tutorial(tmp_path_factory.mktemp("reader")).parent


def unmarked_instructions(text):
    """Return the sentences that need a running notebook, and come before any "In the notebook," in their paragraph."""
    found = []
    for paragraph in re.split(r"\n\n|\n(?=- |\d\. )", re.sub(r"(?s)```.*?```", "", text)):
        unmarked = " ".join(paragraph.replace("*", "").split()).removeprefix("- ").partition("In the notebook,")[0]
        found += filter(NEEDS_A_KERNEL.search, re.split(r"(?<=[.?!]) ", unmarked))
    return found


@pytest.mark.parametrize(
    "text, count",
    [
        ("**1.** Change `SIZE` to 10. What is the mean?", 1),
        ("Is it so? Then rerun the cell, and\nsee.", 1),
        ("In the notebook, change `SIZE`. Then run it again.\n\nTry `SEED = 1`.", 1),
        ("Edit the rule. In the notebook, that is easy.", 1),
        ("Most games run long. Change the first guess, and `mean` rises. `SIZE` is the size.", 0),
    ],
)
def test_instructions_are_recognised(text, count):
    assert len(unmarked_instructions(text)) == count


@pytest.mark.parametrize("number", NOTEBOOKS)
def test_what_the_site_cannot_do_is_marked_for_the_notebook(number):
    assert [sentence for cell in cells(number, "markdown") for sentence in unmarked_instructions(cell.source)] == []


@pytest.mark.parametrize("number", NOTEBOOKS)
def test_links_lead_to_files_in_a_checkout(number):
    """The three places spell anchors differently, so a link has none."""
    links = local_links(NOTEBOOKS[number])
    assert links and [link for link in links if not (ROOT / "notebooks" / unquote(link)).is_file()] == []


def test_links_need_only_the_readers_own_folder(readers_folder):
    """That is all that JupyterLab serves."""
    links = set().union(*map(local_links, readers_folder.glob("*.ipynb")))
    files = {(readers_folder / unquote(link)).resolve() for link in links}
    assert files and [file for file in files if not (file.is_file() and file.is_relative_to(readers_folder))] == []


@pytest.mark.site
@needs_browser
def test_jupyterlab_follows_every_link(tmp_path, readers_folder):
    links = sorted(set().union(*map(local_links, readers_folder.glob("*.ipynb"))))
    (tmp_path / "notebooks").mkdir()
    (tmp_path / "notebooks/links.ipynb").write_text(
        nbformat.writes(
            nbformat.v4.new_notebook(
                cells=[nbformat.v4.new_markdown_cell(" ".join(f"[link]({link})" for link in links))],
                metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
            )
        ),
        encoding="utf-8",
    )
    with running_lab([sys.executable, "-m", "halving"], tmp_path) as (address, token), sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        page.goto(f"{address}lab/tree/links.ipynb?token={token}", timeout=120_000)
        # JupyterLab points each link at the file that it would open.
        shown = page.locator(f".jp-RenderedMarkdown a[href^='{address}files/']")
        expect(shown).to_have_count(len(links))
        files = shown.evaluate_all("all => all.map(link => link.href)")
        assert [file for file in files if not page.request.head(file).ok] == []
        shown.nth(links.index(NOTEBOOKS["03"].name)).click()
        expect(page.get_by_role("heading", name="3. Powers of two")).to_be_visible()
