"""Choose among the styles in styles/*.mplstyle, with a font and colours of the reader's own."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
from matplotlib.colors import to_hex
from matplotlib.rcsetup import cycler

from halving._checks.arguments import expect_flag
from halving._checks.messages import announce
from halving._checks.names import match_name
from halving.plots._colours import expect_colours, with_shades
from halving.plots._fonts import USUAL_FONT, accept_nearest_weights, find_font

STYLES = ("paper", "column", "slide")
# `halving figures --style` and `--dark` set these.
STYLE_VARIABLE = "HALVING_STYLE"
DARK_VARIABLE = "HALVING_DARK"


def use_style(
    name: str | None = None,
    *,
    dark: bool = False,
    font: str | os.PathLike[str] | None = None,
    colors: str | Iterable[Any] | None = None,
) -> None:
    """Give all later figures the "paper", "column" or "slide" style, for a white page or a dark one.

    `font` is a font's name or file, and `colors` a list whose first is the main colour. Each call starts afresh, so
    give them again when you change size. Under `halving figures`, its `--style` and `--dark` win, and these two stay.
    """
    chosen = match_name("paper" if name is None else name, STYLES, "style")
    layers = ["paper", match_name(os.environ.get(STYLE_VARIABLE) or chosen, STYLES, "style")]
    if expect_flag(dark, "dark") or os.environ.get(DARK_VARIABLE) == "1":
        layers.append("dark")
    own_font = None if font is None else find_font(font)
    own_colours = None if colors is None else expect_colours(colors)

    if name is not None or dark:  # the reader may mean to change only the size or the page
        _mention_what_goes(keeps_font=font is not None, keeps_colours=colors is not None)
    plt.style.use([_file(layer) for layer in layers])
    if own_font not in (None, USUAL_FONT):
        mpl.rcParams["font.family"] = [own_font, USUAL_FONT]
        accept_nearest_weights()
    if own_colours:
        mpl.rcParams["axes.prop_cycle"] = cycler(color=with_shades(own_colours))


def _file(layer: str) -> Path:
    return Path(__file__).parent / "styles" / f"{layer}.mplstyle"


def _is_readers_own(setting: Any) -> bool:
    """Tell whether a setting is now neither matplotlib's default nor one of ours."""
    ours = [mpl.rc_params_from_file(_file(layer)) for layer in ("paper", "dark")]
    return all(mpl.rcParams[setting] != usual[setting] for usual in (mpl.rcParamsDefault, mpl.rcParamsOrig, *ours))


def _mention_what_goes(*, keeps_font: bool, keeps_colours: bool) -> None:
    """If a new style is about to replace the reader's font or colours, give the keywords that would keep them."""
    keywords = []
    if not keeps_font and _is_readers_own("font.family"):
        fonts = [font for font in mpl.rcParams["font.family"] if font != USUAL_FONT]
        keywords += [f"font={font!r}" for font in fonts[:1]]
    palette = mpl.rcParams["axes.prop_cycle"].by_key().get("color")
    if not keeps_colours and palette and _is_readers_own("axes.prop_cycle"):
        keywords.append(f"colors={[to_hex(colour) for colour in palette]}")
    if keywords:
        announce([f"Each use_style starts afresh. To keep your own look, add to this call: {', '.join(keywords)}"])
