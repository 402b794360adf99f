"""One game of higher or lower, with a row for each guess."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from matplotlib.axes import Axes

from halving._checks.arguments import expect_flag
from halving._checks.messages import Refusal
from halving._checks.wording import counted
from halving.plots._animation import Film
from halving.plots._checks import plot
from halving.plots._colours import Colours, colours
from halving.plots._lettering import LINE, axes_for, blank_page, room, width, write
from halving.search.play import Rule, expect_size, search_path

MOST_ROWS = 36
NARROWEST = 29  # ems across
ZOOM = 24  # the view closes in once it is this many times as wide as what is left


@dataclass
class _Row:
    turn: int
    guess: int
    before: range  # the numbers still possible
    after: range  # empty once the secret is found
    view: range  # the numbers that the bars' whole width stands for
    line: float  # how many lines down the page it is

    @property
    def reply(self) -> str:
        """What the guess was told."""
        if not self.after:
            return "found"
        return "higher" if self.after.start > self.guess else "lower"


def _size(numbers: range) -> int:
    return numbers.stop - numbers.start  # len() fails past 2**63


def _rows(size: int, guesses: tuple[int, ...], most: int) -> list[_Row]:
    """Return a row for each guess, or for the first and last few. The view closes in when the range gets tiny."""
    rows: list[_Row] = []
    secret = guesses[-1]
    before = view = range(1, size + 1)
    for turn, guess in enumerate(guesses, 1):
        if turn == len(guesses):
            after = range(0)
        elif secret < guess:
            after = range(before.start, guess)
        else:
            after = range(guess + 1, before.stop)

        is_near_an_end = turn <= most / 2 or turn > len(guesses) - most / 2
        if is_near_an_end:
            if _size(view) > ZOOM * max(2, _size(before)):
                view = before
            rows.append(_Row(turn, guess, before, after, view, _next_line(rows, turn, view)))
        before = after
    return rows


def _next_line(rows: list[_Row], turn: int, view: range) -> float:
    """Return where the next row goes. A zoom, or some rows left out, needs a gap to say so."""
    if not rows:
        return 3
    above = rows[-1]
    needs_a_gap = view != above.view or turn > above.turn + 1
    return above.line + (2.4 if needs_a_gap else 1)


def _rows_that_fit(size: int, guesses: tuple[int, ...], across: float, down: float) -> list[_Row]:
    for most in range(MOST_ROWS, 1, -2):
        rows = _rows(size, guesses, most)
        if (rows[-1].line + 0.5) * LINE <= down and across >= NARROWEST:
            return rows
    raise Refusal("This Axes is too small to show a game. Make it larger, or leave out ax=.")


class _Table:
    """A game's page. Its columns are the turn, the guess, the reply, the bars, and how many numbers are left."""

    def __init__(self, ax: Axes, rows: list[_Row], colour: Colours) -> None:
        self.ax = ax
        self.colour = colour
        self.across, down = blank_page(ax)
        self.pitch = min(2.6, down / (rows[-1].line + 0.5))  # from one line to the next
        self.half_bar = 0.37 * self.pitch

        numbers = [number for row in rows for number in (row.guess, _size(row.after))]
        number_width = max(width(text) for text in ["guess", *map(self.written, numbers)])
        self.turn_right = width(f"{rows[-1].turn:,}")
        self.guess_right = self.turn_right + 0.8 + number_width
        self.reply_left = self.turn_right + 1.4 + number_width
        self.bars_left = self.turn_right + number_width + 5.7
        self.bars_right = self.across - number_width - 0.6

    def written(self, number: int) -> str:
        """Return a number in full if there is room, and otherwise in the form 1.0e100."""
        if number < 10 ** (self.across // 4):
            return f"{number:,}"
        return f"{Decimal(number):.1e}".replace("+", "")

    def span(self, numbers: range, view: range) -> tuple[float, float]:
        """Return where a bar starts and stops. Even one number among very many is wide enough to see."""

        def place(number: int) -> float:
            share = (number - view.start) / _size(view)
            return self.bars_left + (self.bars_right - self.bars_left) * share

        start = place(numbers.start)
        return start, max(place(numbers.stop), start + 0.32)

    def draw_heading(self) -> None:
        """Draw the key to the colours, and name two of the columns."""
        colour = self.colour
        key = [(0, colour.ink, "guess"), (5, colour.accent, "still possible"), (14, colour.rule, "ruled out")]
        for x, paint, meaning in key:
            self.ax.fill_between([x, x + 0.9], 0.1, 1, color=paint, linewidth=0)
            write(self.ax, x + 1.2, 0.6, meaning)
        write(self.ax, self.guess_right, 2 * self.pitch, "guess", ha="right", color=colour.grey)
        write(self.ax, self.across, 2 * self.pitch, "left", ha="right", color=colour.grey)

    def draw_row(self, row: _Row) -> None:
        """Write a turn, and lay its three bars one over another."""
        y = row.line * self.pitch
        write(self.ax, self.turn_right, y, f"{row.turn:,}", ha="right", color=self.colour.grey)
        write(self.ax, self.guess_right, y, self.written(row.guess), ha="right")
        write(self.ax, self.reply_left, y, row.reply, weight="normal" if row.after else "bold")
        write(self.ax, self.across, y, self.written(_size(row.after)) if row.after else "", ha="right")

        guess = range(row.guess, row.guess + 1)
        self.draw_bar(row, row.before, self.colour.rule)
        self.draw_bar(row, row.after or guess, self.colour.accent)
        self.draw_bar(row, guess, self.colour.ink)

    def draw_bar(self, row: _Row, numbers: range, paint: str) -> None:
        """Draw some numbers in a row. Each has a tile of its own, if there is room."""
        has_room = _size(row.view) <= 2 * (self.bars_right - self.bars_left)
        parts = [range(number, number + 1) for number in numbers] if has_room else [numbers]
        spans = [self.span(part, row.view) for part in parts]
        tiles = [(start, stop - start - 0.12) for start, stop in spans]
        top = row.line * self.pitch - self.half_bar
        self.ax.broken_barh(tiles, (top, 2 * self.half_bar), color=paint, linewidth=0)

    def write_scale(self, row: _Row) -> None:
        """Write the first and last numbers in view above a row."""
        y = row.line * self.pitch - self.pitch
        write(self.ax, self.bars_left, y, self.written(row.view[0]), color=self.colour.grey)
        write(self.ax, self.bars_right, y, self.written(row.view[-1]), ha="right", color=self.colour.grey)

    def draw_gap(self, above: _Row, row: _Row) -> None:
        """Say how many turns are left out between two rows, or else show any zoom from one to the other."""
        y = row.line * self.pitch
        middle = y - 1.2 * self.pitch
        if left_out := row.turn - above.turn - 1:
            write(self.ax, 0, middle, f"… {left_out:,} more …", style="italic")
        elif row.view != above.view:
            start, stop = self.span(row.view, above.view)
            ys = [above.line * self.pitch + self.half_bar, y - self.half_bar]
            lefts = [start, self.bars_left]
            rights = [stop, self.bars_right]
            self.ax.fill_betweenx(ys, lefts, rights, color=self.colour.tint, linewidth=0)
            write(self.ax, self.reply_left, middle, "zoom", style="italic", color=self.colour.grey)


def _draw(ax: Axes, rows: list[_Row], shown: int, color: Any) -> None:
    """Draw the first few rows, on a page that has room for all."""
    table = _Table(ax, rows, colours(color))
    table.draw_heading()
    above = None
    for row in rows[:shown]:
        table.draw_row(row)
        if above is None or row.view != above.view:
            table.write_scale(row)
        if above is not None:
            table.draw_gap(above, row)
        above = row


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
    moving = expect_flag(animate, "animate")
    guesses = search_path(size, secret, rule=rule)
    across, down = room(ax, title)
    rows = _rows_that_fit(expect_size(size), guesses, across, down)
    page = axes_for(ax, title, min(down, 1.3 * rows[-1].line + 7))
    if moving:
        frames = list(range(1, len(rows))) + [len(rows)] * 5  # the last one lingers
        alt = f"A game of higher or lower: the secret is found in {counted(len(guesses), 'guess')}."
        return Film(page, lambda shown: _draw(page, rows, shown, color), frames, seconds_each=0.7, alt=alt)
    _draw(page, rows, len(rows), color)
    return page
