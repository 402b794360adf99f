"""A reader's texts as labels: fitted to their room, told apart, and in a font that has their letters."""

import math
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontEntry, FontProperties, findfont, findSystemFonts, fontManager, get_font
from matplotlib.text import Text

from halving._checks.messages import announce, listed
from halving.plots._lettering import LARGER, wrap

_BOXES = "Last Resort High-Efficiency"  # matplotlib's font of boxes. Unless it is asked for, each box brings a warning


def line_count(text: str) -> int:
    """Return how many lines a text takes."""
    return text.count("\n") + 1


def fit(texts: Iterable[str], room: float, most_lines: int = 8) -> dict[str, str]:
    """Return each text's label, wrapped to the room.

    A text that needs too many lines loses its middle. Labels that would then read the same are numbered.
    """

    def label(text: str, ending: str = "") -> str:
        keep = math.ceil(room * most_lines)
        lines = wrap(text + ending, room)
        while len(lines) > most_lines and keep:
            keep = min(int(keep * 0.85), len(text) // 2)
            lines = wrap(f"{text[:keep]}…{text[len(text) - keep :]}{ending}", room)
        return "\n".join(lines)

    labels = {text: label(text) for text in texts}
    uses = Counter(labels.values())
    alike = [text for text in labels if uses[labels[text]] > 1]
    return labels | {text: label(text, f" [{number}]") for number, text in enumerate(alike, 1)}


def as_text(label: Any) -> Any:
    """Return an artist's label, or a list of them, in a form that no legend will take for mathematics."""
    return None if label is None else np.char.replace(np.array(label, dtype=str), "$", r"\$").tolist()


def write_below(ax: Axes, text: object, room: float) -> None:
    """Label the horizontal axis with plain text, wrapped to the room."""
    lines = [] if text is None else str(text).splitlines()
    ax.set_xlabel("\n".join(part for line in lines for part in wrap(line, room / LARGER)), parse_math=False)


def _other_fonts() -> list[FontEntry]:
    """Return the machine's fonts beyond the style's, even those newer than matplotlib's list. Plain ones are first."""
    for file in sorted(set(findSystemFonts()) - {font.fname for font in fontManager.ttflist}):
        with suppress(Exception):  # matplotlib raises errors of every type for fonts that it cannot use
            fontManager.addfont(file)
    others = [font for font in fontManager.ttflist if font.name not in (_BOXES, *mpl.rcParams["font.family"])]
    return sorted(others, key=lambda font: ("Sans" not in font.name, font.name))


def with_fonts(ax: Axes) -> Axes:
    """Give an Axes' labels a font for each letter that the style's fonts lack, or say what to install."""
    texts, family = [t for t in ax.findobj(Text) if not t.get_text().isascii()], list(mpl.rcParams["font.family"])
    missing = {ord(letter) for text in texts for letter in text.get_text() if letter.isprintable()}
    missing.difference_update(*(get_font(findfont(FontProperties(family=[name]))).get_charmap() for name in family))
    for font in _other_fonts() if missing else ():
        with suppress(OSError):  # a font that has been removed
            if missing and (found := missing & get_font(font.fname).get_charmap().keys()):
                family, missing = [*family, font.name], missing - found
    if missing:
        family += {_BOXES} & set(fontManager.get_font_names())
        problem = f"No font here has {listed(map(chr, sorted(missing)), most=5)}. Install one, and draw again"
        announce([f'{problem}: for Chinese, Noto Sans CJK. To name a font, add it to plt.rcParams["font.family"].'])
    for text in texts:
        text.set_fontfamily(list(dict.fromkeys([*text.get_fontfamily(), *family])))
    return ax
