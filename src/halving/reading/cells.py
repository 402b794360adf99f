"""A table's cells as clean text and as exact numbers, and the doubts that arise in reading them."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, Self

import numpy as np
import pandas as pd

from halving._checks.messages import Refusal
from halving._checks.numbers import Weight, simplest
from halving._checks.wording import shown
from halving._text import WITH_COMMA, WITH_POINT

ERROR = re.compile(r"#(N/A|NAME\?|(DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC|NESTED)!)")
DAMAGED = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffd]")
_INVISIBLE = re.compile("[\ufeff\u200b\u00ad\u200e\u200f]")
_NOT_JAMO = re.compile("[^\u1100-\u11ff]+")  # composing Korean letters would join them into syllables


class Reading:
    """One reading of a table. Its `with` block ends in one Refusal that lists every doubt, if there was any."""

    def __init__(self, source: str = "", **options: Any) -> None:
        self.source = source
        self.options = {name: value for name, value in options.items() if value is not None}
        for name, allowed in ("header", (True, False)), ("transpose", (True, False)), ("decimal", (".", ",")):
            if repr(self.options.get(name, allowed[0])) not in map(repr, allowed):  # pandas' header=0 equals False
                raise Refusal(f"{name} must be {allowed[0]!r} or {allowed[1]!r}, not {shown(options[name])}.")
        self.typed = True  # whether numbers come as numbers, as in a workbook, so that 1.625 has one meaning
        self.notes: list[str] = []
        self.doubts: list[str] = []
        self._ending: list[str] = []

    def ask(self, problem: str, option: str, choices: dict[str, Any]) -> Any:
        """Record a doubt, and the option's value for each meaning. Return the first, to look for more doubts with."""
        offers = [f"For {meaning}, {option}={value!r}." for meaning, value in choices.items()]
        self.doubts.append(" ".join([problem, *offers]))
        first = next(iter(choices.values()))
        self.options[option] = {**self.options.get(option, {}), **first} if option == "columns" else first
        pasteable = ", ".join(f"{name}={value!r}" for name, value in self.options.items())
        self._ending = ["If the first choice is right each time, use these options:", pasteable]
        return first

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, Refusal):
            self.doubts.append(str(error))
        elif error or not self.doubts:
            return
        raise Refusal(f"{self.source}: " * bool(self.source) + "\n".join(self.doubts + self._ending)) from None


def cell_text(value: object) -> str:
    """Return a value as text, with single spaces and composed accents. A list has a line for each item."""
    if isinstance(value, str):
        if not value.isascii():
            value = _NOT_JAMO.sub(lambda run: unicodedata.normalize("NFC", run[0]), _INVISIBLE.sub("", value))
        return " ".join(value.rstrip("\0").split())
    if pd.api.types.is_scalar(value):
        plain = int(value) if isinstance(value, float) and value.is_integer() else value
        return "" if pd.isna(value) else str(plain).removesuffix(" 00:00:00")
    if isinstance(value, list | tuple | set | frozenset | np.ndarray) and all(map(pd.api.types.is_scalar, value)):
        items = [f"{item}\n" for item in map(cell_text, value) if item]
        return "".join(sorted(items) if isinstance(value, set | frozenset) else items)
    return "#NESTED!"


def read_numbers(texts: Sequence[str], where: Callable[[int], str], reading: Reading) -> list[Weight]:
    """Read a column of numbers or fractions, with the one decimal mark that fits them all."""
    others = {text: i for i, text in enumerate(texts) if not (text.isdecimal() and len(text) < 100)}
    plain = {text: text.lower().replace("\N{MINUS SIGN}", "-") for text in others}
    decimals = [text for text in others if not re.fullmatch(r"-?\d{1,99}/[1-9]\d{0,99}", text)]
    patterns = {".": WITH_POINT, ",": WITH_COMMA}
    marks = list(patterns)
    for text in decimals:
        marks = [mark for mark in marks if patterns[mark].fullmatch(plain[text])]
        if not marks:
            raise Refusal(f"{where(others[text])}: {text[:80]!r} is not a number like the rest. Correct it.")
    mark = marks[0]
    unclear = next((text for text in decimals if "," in text or ("." in text and not reading.typed)), None)
    if unclear and len(marks) == 2:
        choices = {"thousands": ".", "decimals": ","} if "," in unclear else {"thousands": ",", "decimals": "."}
        if all(re.match(r"\d(\.|$)", text) for text in texts):  # as with heights in metres
            choices = dict(reversed(choices.items()))
        problem = f"{where(others[unclear])}: {unclear!r} could have a thousands separator or a decimal mark."
        mark = reading.options.get("decimal") or reading.ask(problem, "decimal", choices)
    pythonic = str.maketrans(mark, ".", " ,.".replace(mark, ""))
    numbers = {text: simplest(Fraction(plain[text].translate(pythonic))) for text in others}
    return [numbers[text] if text in numbers else int(text) for text in texts]


def read_weights(texts: Sequence[str], where: Callable[[int], str], reading: Reading) -> list[Weight]:
    """Read a column that says how likely each row is."""
    weights = read_numbers([text.removesuffix("%") for text in texts], where, reading)
    if min(weights) < 0 or not any(weights):
        raise Refusal(f"{where(weights.index(min(weights)))}: no weight may be negative, and one must be above zero.")
    return weights
