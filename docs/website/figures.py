"""A figure as the site shows it, with its caption, downloads and credit line; and the gallery of them all."""

import sys
from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from animations import Animation, added_animations, frames_of, stored_animations
from credits import TITLE, credit_line
from links import page_of
from nbformat.v4 import new_output
from repository import ROOT, SHOWN, VERSION, exported_figures, title_of

KINDS = ("svg", "pdf", "png", "csv")


def figure_files() -> list[Path]:
    """Return the files that the figures offer for download."""
    return [ROOT / "figures" / file for entry in exported_figures().values() for file in entry["files"]]


def _size(name: str) -> str:
    """Return an image's width and height, so that the page does not jump as it loads."""
    _, svg = next(ElementTree.iterparse(ROOT / f"figures/{name}.svg", ["start"]))
    return " ".join(f'{side}="{float(svg.get(side).removesuffix("pt")):.0f}"' for side in ("width", "height"))


def _light_and_dark(file: str, top: str, attributes: str) -> str:
    """Return a picture in both styles. The theme shows one of them."""
    return f"""<img class="only-light" src="{top}figures/{file}" {attributes}>
<img class="only-dark" loading="lazy" src="{top}figures/dark/{file}" {attributes}>"""


def _caption(name: str, top: str, words: str, kinds: list[str], label: str) -> str:
    links = " ".join(f'<a href="{top}figures/{name}.{kind}" download>{kind.upper()}</a>' for kind in kinds)
    return f"""<figcaption><p class="caption-text">{escape(words)}</p>
<div class="downloads">{label} {links}
<details class="credit"><summary>Credit line</summary><p>{escape(credit_line(name))}</p></details></div>
</figcaption>"""


def _still(name: str, top: str) -> str:
    """Return a figure's HTML. enlarge.js enlarges it on a tap."""
    entry = exported_figures()[name]
    pictures = _light_and_dark(f"{name}.svg", top, f'alt="{escape(entry["alt"])}" {_size(name)}')
    kinds = [kind for kind in KINDS if f"{name}.{kind}" in entry["files"]]
    return f"""<figure class="exported" id="{name}">
<a class="enlarge" href="{top}figures/{name}.svg" title="Enlarge">{pictures}</a>
{_caption(name, top, entry["caption"], kinds, f"<code>{name}</code>")}</figure>"""


def _animation(animation: Animation, top: str) -> str:
    """Return an animation's HTML. It shows a frame from the middle until animation.js plays it."""
    name = animation.name
    durations = [frame.info["duration"] for frame in frames_of(animation.light)]
    width, height = next(frames_of(animation.light)).size
    attributes = f'alt="{escape(animation.alt)}" width="{width}" height="{height}"'
    return f"""<figure class="exported animation" id="{name}_animation" data-durations="{durations}">
{_light_and_dark(f"{name}/{len(durations) // 2}.png", top, attributes)}
{_caption(name, top, animation.caption, ["gif"], '<button type="button" hidden>Play</button>')}</figure>"""


def _figure(name: str, top: str) -> str:
    """Return a figure's HTML, and then that of its animation if it has one."""
    animation = added_animations().get(name)
    return _still(name, top) + (_animation(animation, top) if animation else "")


def with_exported_figures(outputs: list[Any], top: str) -> list[Any]:
    """Replace each pair of outputs from halving.show, a picture and then its caption, with one figure.

    An animation gets its controls.
    """
    kept = []
    rest = iter(outputs)
    for output in rest:
        data = output.get("data", {})
        if animation := stored_animations().get(data.get("text/html")):
            output = new_output("display_data", {"text/html": _animation(animation, top)})
        elif shown := SHOWN.fullmatch(data.get("text/plain", "")):
            if exported_figures().get(shown["name"], {}).get("digest") != shown["digest"]:
                sys.exit(f"figures/ does not have the notebooks' {shown['name']}. Run `make figures`.")
            output = new_output("display_data", {"text/html": _figure(shown["name"], top)})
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
    ]
    for notebook, names in groupby(exported_figures(), lambda name: exported_figures()[name]["notebook"]):
        path = ROOT / "notebooks" / notebook
        parts += [f"## [{title_of(path)}]({page_of(path)})"]
        parts += [_figure(name, "") for name in names]
    return "\n\n".join(parts)
