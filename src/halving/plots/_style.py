"""Choose among the styles in styles/*.mplstyle."""

import os
from pathlib import Path

import matplotlib.pyplot as plt

from halving._checks.arguments import expect_flag
from halving._checks.names import match_name

STYLE_VARIABLE, DARK_VARIABLE = "HALVING_STYLE", "HALVING_DARK"  # set by `halving figures --style` and `--dark`
STYLES = ("paper", "column", "slide")


def use_style(name: str | None = None, *, dark: bool = False) -> None:
    """Give all later figures the "paper", "column" or "slide" style, for a white page or a dark one.

    The default is "paper". Under `halving figures`, its `--style` and `--dark` win.
    """
    chosen = match_name("paper" if name is None else name, STYLES, "style")
    layers = ["paper", match_name(os.environ.get(STYLE_VARIABLE) or chosen, STYLES, "style")]
    if expect_flag(dark, "dark") or os.environ.get(DARK_VARIABLE) == "1":
        layers.append("dark")
    plt.style.use([Path(__file__).parent / "styles" / f"{layer}.mplstyle" for layer in layers])
