"""One game of higher or lower, with a row for each guess."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from matplotlib.axes import Axes

from halving._checks.arguments import expect_flag
from halving._checks.messages import Refusal
from halving.plots._animation import Film
from halving.plots._checks import plot
from halving.plots._colours import colours
from halving.plots._lettering import LINE, axes_for, blank_page, room, width, write
from halving.search.play import Rule, expect_size, search_path


@dataclass
class _Row:
    turn: int
    guess: int
    before: range  # the numbers still possible
    after: range
    view: range  # the numbers that the bars' whole width stands for
    line: float  # how many lines down the page it is


def _size(numbers: range) -> int:
    return numbers.stop - numbers.start  # len() fails past 2**63


def _rows(size: int, guesses: tuple[int, ...], most: int) -> list[_Row]:
    """Return a row for each guess, or for the first and last few. The view closes in when the range gets tiny."""
    rows: list[_Row] = []
    before = view = range(1, size + 1)
    for turn, guess in enumerate(guesses, 1):
        after = range(before.start, guess) if guesses[-1] < guess else range(guess + 1, before.stop)
        if turn <= most / 2 or turn > len(guesses) - most / 2:
            view = before if _size(view) > 24 * max(2, _size(before)) else view
            jumps = rows and (view != rows[-1].view or turn > rows[-1].turn + 1)
            line = rows[-1].line + (2.4 if jumps else 1) if rows else 3
            rows.append(_Row(turn, guess, before, after if turn < len(guesses) else range(0), view, line))
        before = after
    return rows


def _draw(ax: Axes, rows: list[_Row], shown: int, color: Any) -> None:
    (across, down), colour = blank_page(ax), colours(color)

    def written(number: int) -> str:
        return f"{number:,}" if number < 10 ** (across // 4) else f"{Decimal(number):.1e}".replace("+", "")

    pitch, turns = min(2.6, down / (rows[-1].line + 0.5)), width(f"{rows[-1].turn:,}")
    digits = max(width(text) for row in rows for text in ("guess", written(row.guess), written(_size(row.after))))
    left, right, half = turns + digits + 5.7, across - digits - 0.6, 0.37 * pitch

    def span(numbers: range, view: range) -> list[float]:
        start, stop = (left + (right - left) * ((n - view.start) / _size(view)) for n in (numbers.start, numbers.stop))
        return [start, max(stop, start + 0.32)]

    for x, paint, key in (0, colour.ink, "guess"), (5, colour.accent, "still possible"), (14, colour.rule, "ruled out"):
        ax.fill_between([x, x + 0.9], 0.1, 1, color=paint, linewidth=0)
        write(ax, x + 1.2, 0.6, key)
    write(ax, turns + 0.8 + digits, 2 * pitch, "guess", ha="right", color=colour.grey)
    write(ax, across, 2 * pitch, "left", ha="right", color=colour.grey)
    for above, row in zip([None, *rows], rows[:shown], strict=False):
        y, guess = row.line * pitch, range(row.guess, row.guess + 1)
        reply = "found" if row is rows[-1] else "higher" if row.after.start > row.guess else "lower"
        write(ax, turns, y, f"{row.turn:,}", ha="right", color=colour.grey)
        write(ax, turns + 0.8 + digits, y, written(row.guess), ha="right")
        write(ax, turns + 1.4 + digits, y, reply, weight="normal" if row.after else "bold")
        write(ax, across, y, written(_size(row.after)) if row.after else "", ha="right")
        for numbers, paint in (row.before, colour.rule), (row.after or guess, colour.accent), (guess, colour.ink):
            parts = [range(n, n + 1) for n in numbers] if _size(row.view) <= 2 * (right - left) else [numbers]
            spans = [span(part, row.view) for part in parts]  # each number has a tile of its own, if there is room
            ax.broken_barh([(a, b - a - 0.12) for a, b in spans], (y - half, 2 * half), color=paint, linewidth=0)
        if above is None or row.view != above.view:
            write(ax, left, y - pitch, written(row.view[0]), color=colour.grey)
            write(ax, right, y - pitch, written(row.view[-1]), ha="right", color=colour.grey)
        if above and row.turn > above.turn + 1:
            write(ax, 0, y - 1.2 * pitch, f"… {row.turn - above.turn - 1:,} more …", style="italic")
        elif above and row.view != above.view:
            (start, stop), ys = span(row.view, above.view), [above.line * pitch + half, y - half]
            ax.fill_betweenx(ys, [start, left], [stop, right], color=colour.tint, linewidth=0)
            write(ax, turns + 1.4 + digits, y - 1.2 * pitch, "zoom", style="italic", color=colour.grey)


@plot
def search(
    size: int,
    secret: int,
    *,
    rule: Rule | None = None,
    animate: bool = False,
    ax: Axes | None = None,
    title: str | None = None,
    color: Any = None,
) -> Axes | Film:
    """Draw one game on 1..size: what each guess rules out, magnified whenever little is left.

    A game too long for the page loses its middle rows, and says so. With `animate`, return an animation.
    """
    moving, guesses = expect_flag(animate, "animate"), search_path(size, secret, rule=rule)
    across, down = room(ax, title)
    for most in range(36, 1, -2):
        rows = _rows(expect_size(size), guesses, most)
        if (rows[-1].line + 0.5) * LINE <= down and across >= 29:
            break
    else:
        raise Refusal("This Axes is too small to show a game. Make it larger, or leave out ax=.")
    page = axes_for(ax, title, min(down, 1.3 * rows[-1].line + 7))
    if moving:
        frames = [*range(1, len(rows)), *[len(rows)] * 5]
        return Film(page, lambda shown: _draw(page, rows, shown, color), frames, seconds_each=0.7)
    _draw(page, rows, len(rows), color)
    return page
