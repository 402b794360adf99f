"""Named values as a column of bars."""

import math
from collections.abc import Iterable, Mapping
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from halving._checks.messages import Refusal
from halving.plots._checks import plot
from halving.plots._colours import colours
from halving.plots._lettering import LARGER, axes_for, em, height, plain, room, width, wrapped, write, write_below

MOST_BARS = 300


def _numbers(values: Any) -> list[float]:
    if not isinstance(values, Mapping | pd.Series) or not 0 < len(values) <= MOST_BARS:
        raise Refusal(f"values must be a Series or a mapping that gives a number for 1 to {MOST_BARS} names.")
    for name, value in values.items():
        if not (isinstance(value, Real | Decimal) and value == value and abs(value) < 1e300):  # type: ignore[operator]
            raise Refusal(f"The value for {name!r} must be a finite number, not {value!r}.")
    return [float(value) for _, value in values.items()]


def _texts(labels: Any, names: list[Any], numbers: list[float]) -> list[str]:
    """Return what to write beside each bar."""
    if labels is None:
        largest = max(map(abs, numbers))
        places = 0 if all(x.is_integer() for x in numbers) else max(1, 2 - math.floor(math.log10(largest)))
        return [f"{x:,.{places}f}" if largest < 1e12 and places < 8 else f"{x:.3g}" for x in numbers]
    if isinstance(labels, Mapping) or (isinstance(labels, pd.Series) and list(labels.keys()) != names):
        labels = [labels[name] for name in names if name in labels]
    texts = list(map(str, labels)) if isinstance(labels, Iterable) and not isinstance(labels, str) else []
    if len(texts) != len(names):
        raise Refusal(f"labels must give a text for each of the {len(names)} values, by name or in a list.")
    return texts


@plot
def ranking(
    values: Mapping[Any, Any] | pd.Series,
    *,
    ax: Axes | None = None,
    title: str | None = None,
    color: str | None = None,
    unit: str = "",
    labels: Mapping[Any, str] | Iterable[str] | None = None,
) -> Axes:
    """Draw a bar per name, from top to bottom in the order given, each with its value or its text from `labels`."""
    numbers, keys, across = _numbers(values), list(values.keys()), room(ax)[0]
    names = [wrapped(key, 0.42 * across) for key in keys]
    texts = [wrapped(text, 0.25 * across) for text in _texts(labels, keys, numbers)]
    rows = np.array([0.45 + max(map(height, pair)) for pair in zip(names, texts, strict=True)])
    length = across - max(map(width, names)) - 1
    below = 2.2 + LARGER * height(wrapped(unit, length / LARGER)) * bool(unit)
    ax = axes_for(ax, title, rows.sum() + below, indent=across - length)
    middles = rows.cumsum() - rows / 2
    ax.barh(middles, numbers, height=1.25, color=colours(color).accent)
    # Every text lies to the right of its bar, so the scale must leave room for the one that reaches furthest.
    low = min(0, *numbers)
    ends = [(max(x, 0) - low, width(text) + 0.6) for x, text in zip(numbers, texts, strict=True)]
    span = max(end * length / (length - extra) for end, extra in ends) or 1
    for x, y, text in zip(numbers, middles, texts, strict=True):
        write(ax, max(x, 0) + 0.4 * span / length, y, text)
    ax.set(xlim=(low, low + span), ylim=(rows.sum() + 0.1, -0.1))
    ax.set_yticks(middles, map(plain, names), size=em())
    ax.tick_params(axis="y", length=0)
    ticks = min(8, max(1, int(length / (3 + LARGER * width(f"{-span:,.0f}" if 1 < span < 1e9 else f"{span:.2g}")))))
    ax.xaxis.set_major_locator(MaxNLocator(ticks, integer=all(map(float.is_integer, numbers)), steps=[1, 2, 5, 10]))
    ax.xaxis.set_major_formatter("{x:,.9g}")
    write_below(ax, unit, length)
    return ax
