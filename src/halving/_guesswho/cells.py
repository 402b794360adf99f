"""A table's cells as clean text, and as exact numbers."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from fractions import Fraction

import numpy as np
import pandas as pd

from halving._checks.messages import Refusal
from halving._checks.numbers import WITH_COMMA, WITH_POINT, Weight, is_number, simplest
from halving._guesswho.doubts import Reading

ERROR = re.compile(r"#(N/A|NAME\?|(DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC|NESTED)!)")
DAMAGED = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffd]")
_INVISIBLE = re.compile("[\ufeff\u200b\u00ad\u200e\u200f]")
_NOT_JAMO = re.compile("[^\u1100-\u11ff]+")  # composing Korean letters would join them into syllables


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
            problem = "has another decimal mark than those above" if is_number(plain[text]) else "is not a number"
            raise Refusal(f"{where(others[text])}: {repr(text[:80]) if text else 'a blank'} {problem}. Correct it.")
    mark = marks[0]
    unclear = next((text for text in decimals if "," in text or ("." in text and not reading.typed)), None)
    if unclear and len(marks) == 2:
        marks = [".", ","] if "," in unclear else [",", "."]
        large = "," in unclear or any(re.match(r"\d\d", text) for text in texts)
        choices = dict(list(zip(["thousands", "decimals"], marks, strict=True))[:: 1 if large else -1])
        problem = f"{where(others[unclear])}: {unclear!r} could have a thousands separator or a decimal mark."
        mark = reading.options.get("decimal") or reading.ask(problem, "decimal", choices)
    pythonic = str.maketrans(mark, ".", " ,.".replace(mark, ""))
    numbers = {text: simplest(Fraction(plain[text].translate(pythonic))) for text in others}
    return [numbers[text] if text in numbers else int(text) for text in texts]


def read_weights(texts: Sequence[str], where: Callable[[int], str], reading: Reading) -> list[Weight]:
    """Read a column that says how likely each row is."""
    in_percent = all(text.endswith("%") for text in texts)
    weights = read_numbers([text.rstrip(" %") for text in texts] if in_percent else texts, where, reading)
    if (least := min(weights)) < 0:
        raise Refusal(f"{where(weights.index(least))}: {texts[weights.index(least)]!r} is negative. Correct it.")
    if not any(weights):
        raise Refusal(f"{where(0)} is zero, and so are all the rest. Make at least one of them more.")
    return weights
