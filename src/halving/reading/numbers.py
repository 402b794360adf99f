"""A column's cells as exact numbers, however they are written."""

import math
import re
from collections.abc import Callable, Sequence
from fractions import Fraction

from halving._checks.messages import Refusal
from halving._checks.numbers import Weight, simplest
from halving._text import WITH_COMMA, WITH_POINT
from halving.reading.doubts import Reading
from halving.reading.form import Blank, quoted

Where = Callable[[int], str]  # names the cell at a place in the column, for a message

PATTERNS = {".": WITH_POINT, ",": WITH_COMMA}  # for each decimal mark
FRACTION = re.compile(r"-?\d{1,99}/[1-9]\d{0,99}")  # 1/3
WITH_UNIT = re.compile(r"^[\d.,]+( [^\W\d]+|[^\W\d]{2,})$|^[$£€] ?[\d.,]+$")  # 150 cm, 32kg or £5, but not 7B
ROUNDING = Fraction(1, 100)  # how far rounded shares may be from adding up


def _is_plain(text: str) -> bool:
    return text.isdecimal() and len(text) < 100


def _tidy(text: str) -> str:
    return text.lower().replace("\N{MINUS SIGN}", "-")


def _is_written_with(text: str, mark: str) -> bool:
    """Tell whether some text is a number with this decimal mark."""
    return bool(PATTERNS[mark].fullmatch(_tidy(text)) or FRACTION.fullmatch(_tidy(text)))


def number(text: str, mark: str) -> Weight | None:
    """Return the number that some text is with this decimal mark, if it is one."""
    if _is_plain(text):
        return int(text)
    if not _is_written_with(text, mark):
        return None
    thousands = "," if mark == "." else "."
    return simplest(Fraction(_tidy(text).replace(" ", "").replace(thousands, "").replace(mark, ".")))


def _what_is_wrong(text: str) -> str:
    if not text:
        return "a number is missing. Fill it in."
    if WITH_UNIT.fullmatch(text):
        return f"{text[:80]!r} has a unit. Move the unit into the header."
    return f"{text[:80]!r} is not a number like the rest. Mend it."


def _marks_that_fit(texts: Sequence[str], places: Sequence[int], where: Where, reading: Reading) -> list[str]:
    """Return the decimal marks that fit the cells in these places. If neither does, refuse the cells that are slips."""
    misfits = {}
    for mark in PATTERNS:
        misfits[mark] = [place for place in places if not _is_written_with(texts[place], mark)]
    marks = [mark for mark in PATTERNS if not misfits[mark]]
    if marks:
        return marks

    fewest = min(misfits.values(), key=len)  # the mark that fits more cells is the one that was meant
    slips = [f"{where(place)}: {_what_is_wrong(texts[place])}" for place in fewest]
    for slip in slips[:-1]:
        reading.mend(slip)
    raise Refusal(slips[-1])  # the reading stops here, and lists this slip after the others


def _decimal_mark(texts: Sequence[str], where: Where, reading: Reading) -> str:
    """Return the one decimal mark that fits every cell, and ask if both do."""
    places = [place for place, text in enumerate(texts) if not _is_plain(text)]
    marks = _marks_that_fit(texts, places, where, reading)
    unclear = [place for place in places if "," in texts[place] or ("." in texts[place] and not reading.typed)]
    if len(marks) == 1 or not unclear:
        return marks[0]
    if "decimal" not in reading.options:
        text = texts[unclear[0]]
        point, comma = (f"{float(number(text, mark) or 0):.15g}" for mark in PATTERNS)
        choices = [(".", f"{quoted(text)} is {point}"), (",", f"it is {comma}")]
        reading.ask(Blank("decimal", choices, remark=f"See {where(unclear[0])}"))
    return str(reading.options.get("decimal", "."))  # if it was asked, these numbers only serve to find more doubts


def read_numbers(texts: Sequence[str], where: Where, reading: Reading) -> list[Weight]:
    """Read a column of numbers or fractions."""
    mark = _decimal_mark(texts, where, reading)
    return [number(text, mark) or 0 for text in texts]


def read_weights(texts: Sequence[str], where: Where, reading: Reading) -> list[Weight]:
    """Read a column that says how likely each row is. With a % on only some, they must add up to the whole."""
    weights = read_numbers([text.removesuffix("%").rstrip() for text in texts], where, reading)
    if min(weights) < 0 or not any(weights):
        raise Refusal(f"{where(weights.index(min(weights)))}: no weight may be negative, and one must be above zero.")

    in_percent = [text.endswith("%") for text in texts]
    styles = {percent for percent, weight in zip(in_percent, weights, strict=True) if weight}
    if len(styles) == 1:
        return weights
    shares = [Fraction(weight, 100 if percent else 1) for percent, weight in zip(in_percent, weights, strict=True)]
    if 1 - ROUNDING <= sum(shares) <= 1 + ROUNDING:  # 50%, 0.25 and 0.25
        return list(map(simplest, shares))
    if sum(weights) == 100:  # 50%, 25 and 25
        return weights
    raise Refusal(f"{where(in_percent.index(True))}: only some of the weights have a %. Write them all in one way.")


def _roughly(text: str, mark: str) -> float:
    """Return a number quickly, where exactness does not matter. Anything else counts as 0."""
    thousands = "," if mark == "." else "."
    try:
        value = float(text.removesuffix("%").replace(" ", "").replace(thousands, "").replace(mark, "."))
    except ValueError:
        return 0
    return value if math.isfinite(value) else 0


def find_total(texts: Sequence[str]) -> int | None:
    """Return the place of a number that may be a total. Among a few, only the last is suspected."""
    may_be_rounded = any(mark in text for text in texts for mark in ".,%")
    for mark in PATTERNS if may_be_rounded else ".":
        numbers = {place: value for place, text in enumerate(texts) if (value := _roughly(text, mark))}
        if list(numbers.values()) == [1, 2, 3]:  # ranks, which add up only by chance
            return None
        if len(numbers) < 3:
            continue
        place = max(numbers, key=numbers.__getitem__)
        others = sum(numbers.values()) - numbers[place]
        adds_up = math.isclose(others, numbers[place], rel_tol=ROUNDING if may_be_rounded else 1e-12)
        is_last = place == max(numbers)
        if adds_up and (is_last or len(numbers) > 4):
            return place

        above = list(numbers.values())[:-1]
        are_falling = len(set(above)) > 2 and above == sorted(above, reverse=True)
        if is_last and are_falling and numbers[place] > others:  # the total of a list that was then cut short
            return place
    return None
