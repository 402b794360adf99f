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


def _is_finite(value: Any) -> bool:
    return isinstance(value, Real | Decimal) and value == value and abs(value) < 1e300  # type: ignore[operator]


def _numbers(values: Any) -> list[float]:
    if not isinstance(values, Mapping | pd.Series) or not 0 < len(values) <= MOST_BARS:
        raise Refusal(f"values must be a Series or a mapping that gives a number for 1 to {MOST_BARS} names.")
    for name, value in values.items():
        if not _is_finite(value):
            raise Refusal(f"The value for {name!r} must be a finite number, not {value!r}.")
    return [float(value) for _, value in values.items()]


def _written(numbers: list[float]) -> list[str]:
    """Write numbers to the same decimal places: none if all are whole, or else enough for three figures."""
    largest = max(map(abs, numbers))
    all_whole = all(number.is_integer() for number in numbers)
    places = 0 if all_whole else max(1, 2 - math.floor(math.log10(largest)))
    if largest < 1e12 and places < 8:
        return [f"{number:,.{places}f}" for number in numbers]
    return [f"{number:.3g}" for number in numbers]


def _in_order(labels: Any, names: list[Any]) -> list[str]:
    """Return a reader's text for each name, from a list or a mapping."""
    is_by_name = isinstance(labels, Mapping) or (isinstance(labels, pd.Series) and list(labels.keys()) != names)
    if is_by_name:
        labels = [labels[name] for name in names if name in labels]
    is_a_list = isinstance(labels, Iterable) and not isinstance(labels, str)
    texts = list(map(str, labels)) if is_a_list else []
    if len(texts) != len(names):
        raise Refusal(f"labels must give a text for each of the {len(names)} values, by name or in a list.")
    return texts


def _span(numbers: list[float], texts: list[str], length: float) -> float:
    """Return the range of values that an axis `length` ems long must cover, for each text to fit beside its bar."""
    low = min(0, *numbers)
    spans = []
    for number, text in zip(numbers, texts, strict=True):
        bar_end = max(number, 0) - low
        room_for_bar = length - (width(text) + 0.6)
        spans.append(bar_end * length / room_for_bar)
    return max(spans) or 1


def _value_ticks(ax: Axes, numbers: list[float], span: float, length: float) -> None:
    """Give the horizontal axis as many round ticks as fit, up to 8."""
    widest = f"{-span:,.0f}" if 1 < span < 1e9 else f"{span:.2g}"
    fitting = int(length / (3 + LARGER * width(widest)))
    all_whole = all(number.is_integer() for number in numbers)
    ax.xaxis.set_major_locator(MaxNLocator(min(8, max(1, fitting)), integer=all_whole, steps=[1, 2, 5, 10]))
    ax.xaxis.set_major_formatter("{x:,.9g}")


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
    numbers = _numbers(values)
    keys = list(values.keys())
    texts = _written(numbers) if labels is None else _in_order(labels, keys)

    across, _ = room(ax)
    names = [wrapped(key, 0.42 * across) for key in keys]
    texts = [wrapped(text, 0.25 * across) for text in texts]
    row_heights = np.array([0.45 + max(height(name), height(text)) for name, text in zip(names, texts, strict=True)])
    length = across - max(map(width, names)) - 1
    unit_height = LARGER * height(wrapped(unit, length / LARGER)) if unit else 0
    ax = axes_for(ax, title, row_heights.sum() + (2.2 + unit_height), indent=across - length)

    middles = row_heights.cumsum() - row_heights / 2
    ax.barh(middles, numbers, height=1.25, color=colours(color).accent)
    span = _span(numbers, texts, length)
    for number, middle, text in zip(numbers, middles, texts, strict=True):
        write(ax, max(number, 0) + 0.4 * span / length, middle, text)

    low = min(0, *numbers)
    ax.set(xlim=(low, low + span), ylim=(row_heights.sum() + 0.1, -0.1))
    ax.set_yticks(middles, map(plain, names), size=em())
    ax.tick_params(axis="y", length=0)
    _value_ticks(ax, numbers, span, length)
    write_below(ax, unit, length)
    return ax
