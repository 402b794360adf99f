"""A figure as the site shows it, with its caption, downloads and credit line; and the gallery of them all."""

import re
import sys
from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from credits import TITLE, credit_line
from nbformat.v4 import new_output
from repository import ROOT, VERSION, exported_figures, title_of

KINDS = ("svg", "pdf", "png", "csv")


def figure_files() -> list[Path]:
    """Return the files that the figures offer for download."""
    return [ROOT / "figures" / file for entry in exported_figures().values() for file in entry["files"]]


def _size(name: str) -> str:
    """Return an image's width and height, so that the page does not jump as it loads."""
    _, svg = next(ElementTree.iterparse(ROOT / f"figures/{name}.svg", ["start"]))
    return " ".join(f'{side}="{float(svg.get(side).removesuffix("pt")):.0f}"' for side in ("width", "height"))


def _figure(name: str, top: str) -> str:
    """Return a figure's HTML. The theme shows one of its two pictures, and enlarge.js enlarges that one on a tap."""
    entry, stem = exported_figures()[name], f"{top}figures/{name}"
    details = f'alt="{escape(entry["alt"])}" {_size(name)}'
    kinds = [kind for kind in KINDS if f"{name}.{kind}" in entry["files"]]
    links = " ".join(f'<a href="{stem}.{kind}" download>{kind.upper()}</a>' for kind in kinds)
    return f"""<figure class="exported" id="{name}">
<a class="enlarge" href="{stem}.svg" title="Enlarge"><img class="only-light" src="{stem}.svg" {details}>
<img class="only-dark" loading="lazy" src="{top}figures/dark/{name}.svg" {details}></a>
<figcaption><p class="caption-text">{escape(entry["caption"])}</p>
<div class="downloads"><code>{name}</code> {links}
<details class="credit"><summary>Credit line</summary><p>{escape(credit_line(name))}</p></details></div>
</figcaption></figure>"""


def with_exported_figures(outputs: list[Any], top: str) -> list[Any]:
    """Replace each pair of outputs from halving.show, a picture and then its caption, with one figure."""
    kept, rest = [], iter(outputs)
    for output in rest:
        if shown := re.fullmatch(r"<Figure (\S+) (\w+)>", output.get("data", {}).get("text/plain", "")):
            name, digest = shown.groups()
            if exported_figures().get(name, {}).get("digest") != digest:
                sys.exit(f"figures/ does not have the notebooks' {name}. Run `make figures`.")
            output = new_output("display_data", {"text/html": _figure(name, top)})
            next(rest)
        kept.append(output)
    return kept


def gallery() -> str:
    """Return the page of every figure, chapter by chapter."""
    parts = [
        "# Gallery",
        f'<p class="citation">The Halving contributors. <cite>{TITLE}</cite>. Version {VERSION}, MIT licence.</p>',
        "Cite the book as above, or [with BibTeX](docs/figures.md#citing).",
        "Every figure is free to reuse with its credit line. Tap one to enlarge it. Each CSV holds the numbers "
        "that its figure plots. [Figures](docs/figures.md) has the styles for columns and slides.",
        "<details><summary>One game of Guess Who, as an animation</summary>",
        "![The faces go down, answer by answer, until one is left](docs/faces.gif)",
        "</details>",
    ]
    for notebook, names in groupby(exported_figures(), lambda name: exported_figures()[name]["notebook"]):
        parts += [f"## [{title_of(ROOT / 'notebooks' / notebook)}](notebooks/{notebook})"]
        parts += [_figure(name, "") for name in names]
    return "\n\n".join(parts)
