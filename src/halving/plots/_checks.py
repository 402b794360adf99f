"""What every plot checks: its keywords before it draws, and its fonts afterwards."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.colors import is_color_like

from halving._checks.messages import Refusal
from halving._checks.wording import listed, shown
from halving.plots._fonts import check_fonts
from halving.plots._lettering import plain

P = ParamSpec("P")
R = TypeVar("R")

# The keywords that every plot takes: how to tell a right value, and how to describe one.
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
        if isinstance(look.get("label"), str):
            look["label"] = plain(look["label"])
        yield look
    except (AttributeError, TypeError, ValueError) as error:
        raise Refusal(f"Further keywords go to matplotlib, which says: {error}") from None


def _check_shared(keywords: Mapping[str, Any], *, passes_colour_on: bool) -> None:
    for name, (is_right, demand) in _SHARED.items():
        value = keywords.get(name)
        is_for_matplotlib = name == "color" and passes_colour_on  # so that bars may each have a colour
        if value is not None and not is_for_matplotlib and not is_right(value):
            raise Refusal(f"{name} must be {demand}, not {shown(value)}.")


def plot(draw: Callable[P, R]) -> Callable[P, R]:
    """Make a function refuse an unknown keyword or a bad ax, title or color, and check the fonts of what it returns."""
    signature = inspect.signature(draw)

    @wraps(draw)
    def checked(*args: P.args, **keywords: P.kwargs) -> R:
        try:
            signature.bind(*args, **keywords)
        except TypeError as error:
            raise Refusal(f"plots.{draw.__name__} takes {listed(signature.parameters)}: {error}.") from None
        _check_shared(keywords, passes_colour_on="options" in signature.parameters)
        drawing = draw(*args, **keywords)
        for page in drawing if isinstance(drawing, list) else [drawing]:
            if isinstance(page, Artist):
                check_fonts(page)
        return drawing

    return checked
