"""What every plot checks: its keywords before it draws, and its fonts afterwards."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.colors import is_color_like
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.text import Text

from halving._checks.messages import Refusal, announce
from halving._checks.wording import listed, shown
from halving.plots._lettering import plain

P = ParamSpec("P")
R = TypeVar("R")
# For scripts that matplotlib's own font lacks: the usual fonts of Linux, Windows and macOS.
_FALLBACKS = ["Noto Sans CJK JP", "Noto Sans Thai", "Noto Sans Devanagari", "Droid Sans Fallback", "Microsoft YaHei"]
_FALLBACKS += ["Malgun Gothic", "Leelawadee UI", "Nirmala UI", "Hiragino Sans", "Arial Unicode MS"]
_BOXES = "Last Resort High-Efficiency"  # matplotlib's font of boxes. Unless it is asked for, each box brings a warning
_SHARED: dict[str, tuple[Callable[[Any], bool], str]] = {
    "ax": (lambda value: isinstance(value, Axes), "one Axes, as from `figure, ax = plots.subplots()`"),
    "title": (lambda value: isinstance(value, str), "text"),
    "color": (is_color_like, "a colour that matplotlib knows, such as 'teal' or '#0072b2'"),
}


@contextmanager
def passed_on(options: dict[str, Any], mark: type[Artist], **usual: Any) -> Iterator[dict[str, Any]]:
    """Give a reader's options, over the usual ones, to a call of matplotlib, and refuse those that it does not take."""
    try:
        look = usual | normalize_kwargs(options, mark)
        yield look | ({"label": plain(look["label"])} if isinstance(look.get("label"), str) else {})
    except (AttributeError, TypeError, ValueError) as error:
        raise Refusal(f"Further keywords go to matplotlib, which says: {error}") from None


def _lacking(text: str, family: list[str]) -> list[str]:
    """Return the letters of a text that none of these fonts has."""
    fonts = [get_font(findfont(FontProperties(family=[name]))) for name in family]
    return [c for c in sorted(set(text)) if c.isprintable() and not any(f.get_char_index(ord(c)) for f in fonts)]


def check_fonts(drawing: Artist) -> None:
    """Give the fallback fonts to each text that needs them, and one notice if a letter is in none of them."""
    foreign = [text for text in drawing.findobj(Text) if not text.get_text().isascii()]
    texts = [text for text in foreign if _lacking(text.get_text(), text.get_fontfamily())]
    installed = set(fontManager.get_font_names())
    family = rcParams["font.family"] + [font for font in _FALLBACKS if font in installed]
    for text in texts:
        text.set(fontfamily=family + list({_BOXES} & installed), fontweight="normal")  # some have no bold
    if texts and (missing := _lacking("".join(text.get_text() for text in texts), family)):
        load = 'matplotlib.font_manager.fontManager.addfont("its file.ttf")'
        remedy = f'import matplotlib; {load}; matplotlib.rcParams["font.family"] += ["Its Name"]'
        announce([f"No font in use has {listed(missing, most=5)}. Add one that does, and draw again: {remedy}"])


def plot(draw: Callable[P, R]) -> Callable[P, R]:
    """Make a function refuse an unknown keyword or a bad ax, title or color, and check the fonts of what it returns."""
    signature = inspect.signature(draw)

    @wraps(draw)
    def checked(*args: P.args, **keywords: P.kwargs) -> R:
        try:
            signature.bind(*args, **keywords)
        except TypeError as error:
            raise Refusal(f"plots.{draw.__name__} takes {listed(signature.parameters)}: {error}.") from None
        for name, (is_right, demand) in _SHARED.items():
            is_passed_on = name == "color" and "options" in signature.parameters  # bars may each have a colour
            if keywords.get(name) is not None and not is_passed_on and not is_right(keywords[name]):
                raise Refusal(f"{name} must be {demand}, not {shown(keywords[name])}.")
        if isinstance(drawing := draw(*args, **keywords), Artist):
            check_fonts(drawing)
        return drawing

    return checked
