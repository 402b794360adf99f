"""Judge a number, a name, or several of them. docs/website/exercises.js gives the same verdicts."""

import math
from dataclasses import dataclass, field
from typing import Any

from halving._checks.names import comparable
from halving._checks.wording import counted, shown
from halving.exercises.typed import GROUPED, PER_CENT, as_name, as_number, items
from halving.exercises.verdict import RIGHT, WAITING, Verdict, wrong

Item = float | str
NOISE = 1e-6  # what arithmetic in floats may add to a number


@dataclass(frozen=True)
class Key:
    """What an exercise expects. Every answer in it is a list, even if it has one item."""

    right: list[list[Item]]  # the solution's answer, and then any others that are as good
    mistakes: list[tuple[list[Item], str]]  # likely wrong answers, and what to say to each
    is_set: bool = False  # the order does not matter, and the number of items is part of the answer
    decimals: int | None = None  # how many a number needs, or None if it is whole
    percent: bool = False  # the numbers are percentages, which may also be given as shares
    choices: dict[str, str] = field(default_factory=dict)  # the names that make sense, each with its proper spelling

    @property
    def has_several(self) -> bool:
        return self.is_set or len(self.right[0]) > 1


def _agrees(key: Key, given: Item, wanted: Item) -> bool:
    if isinstance(given, str) or isinstance(wanted, str):
        return given == wanted
    if key.decimals is None and wanted == round(wanted):
        return abs(given - wanted) < NOISE
    scale: int = 10 ** (2 if key.decimals is None else key.decimals)  # a mistake need not be whole, as the answer is
    rounded = math.floor(given * scale + 0.5)
    return abs(rounded - wanted * scale) <= 0.5 + NOISE  # so 0.125 may be rounded either way


def _belongs(key: Key, item: Item, among: list[Item]) -> bool:
    return any(_agrees(key, item, other) for other in among)


def _matches(key: Key, given: list[Item], wanted: list[Item]) -> bool:
    if len(given) != len(wanted):
        return False
    if key.is_set:
        given = sorted(given)
        wanted = sorted(wanted)
    return all(_agrees(key, mine, theirs) for mine, theirs in zip(given, wanted, strict=True))


def _percentage(number: float, wanted: float, *, has_sign: bool) -> float:
    """Return a number as a percentage. A bare 0.6 may mean 0.6% or 60%, so take whichever is nearer."""
    nearer_as_a_share = 0 < number <= 1 and 10 * number < wanted
    return 100 * number if has_sign or nearer_as_a_share else number


def _read(key: Key, item: Any, wanted: Item) -> Item | None:
    """Return an item in the form that the key has, or None if it makes no sense."""
    if isinstance(wanted, str):
        name = as_name(item)
        return name if name in key.choices else None

    number = as_number(item)
    if number is None or not key.percent:
        return number
    has_sign = isinstance(item, str) and bool(PER_CENT.search(comparable(item)))
    return _percentage(number, wanted, has_sign=has_sign)


def _what_is_needed(key: Key, wanted: Item) -> str:
    """Say what kind of item would make sense."""
    if not isinstance(wanted, str):
        words = "The check needs a number with no units, such as 12, 0.75 or 3/4."
    elif len(key.choices) <= 6:
        words = f"Choose from: {', '.join(key.choices.values())}."
    else:
        words = "The check needs a name, spelt as the chapter spells it."
    return f"List each part, with commas between them. {words}" if key.has_several else words


def _quoted(key: Key, item: Item) -> str:
    if isinstance(item, str):
        return f"“{key.choices[item]}”"
    return f"{item:,.6f}".rstrip("0").rstrip(".") + "%" * key.percent


def _direction(key: Key, given: Item, right: list[Item]) -> str:
    """Say which way to go from a wrong item, without saying how far."""
    numbers = [item for item in right if not isinstance(item, str)]
    if isinstance(given, str) or min(numbers) < given < max(numbers):
        return f"It is not {_quoted(key, given)}."

    words = f"{'Higher' if given < min(numbers) else 'Lower'} than {_quoted(key, given)}."
    if key.decimals is None:
        return words if given == round(given) else f"{words} The answer is a whole number."
    if not any(math.isclose(given, number, rel_tol=0.1) for number in numbers):
        return words  # too far off for decimals to be the trouble
    precision = counted(key.decimals, "decimal") if key.decimals else "the nearest whole number"
    return f"{words} Give {'the percentage' if key.percent else 'it'} to {precision}."


def _advice(key: Key, given: list[Item]) -> str:
    """Say what is wrong with an answer that makes sense, but is neither right nor a known mistake."""
    if len(key.right) > 1 and len(key.right[0]) > 1:
        return "That combination does not work."
    if key.is_set:
        strays = [item for item in given if not _belongs(key, item, key.right[0])]
        return f"{_quoted(key, strays[0])} does not belong." if strays else "Right so far, but there is more to find."
    if len(given) == 1:
        return _direction(key, given[0], [answer[0] for answer in key.right])
    wanted = key.right[0]
    place = next(place for place, item in enumerate(given) if not _agrees(key, item, wanted[place]))
    return f"Part {place + 1} of {len(given)}: {_direction(key, given[place], [wanted[place]])}"


def _wrong_shape(key: Key, answer: object, count: int) -> str | None:
    """Say what is wrong, if an answer has too many parts or too few, or has no order where one is needed."""
    if key.is_set:
        return None if count else "There is at least one to find."
    if not key.has_several:
        had_commas = isinstance(answer, tuple) and GROUPED.fullmatch(",".join(map(shown, answer)))
        advice = "Write a long number without commas." if had_commas else "Give one answer."
        return None if count == 1 else f"Python sees {counted(count, 'thing')} there. {advice}"
    if count != len(key.right[0]):
        return f"Give {len(key.right[0])} answers, with commas between them."
    if isinstance(answer, set | frozenset):
        return "The order matters here, so give a list."
    return None


def judge_value(key: Key, answer: object) -> Verdict:
    """Return the verdict on an answer."""
    parts = items(answer, several=key.has_several)
    is_blank = isinstance(answer, str) and not answer.strip()
    if is_blank or any(part is ... for part in parts):
        return WAITING
    if words := _wrong_shape(key, answer, len(parts)):
        return wrong(words)

    model = key.right[0]
    given: list[Item] = []
    for place, part in enumerate(parts):
        like = model[0 if key.is_set else place]
        item = _read(key, part, like)
        if item is None:
            return wrong(_what_is_needed(key, like))
        is_repeat = key.is_set and item in given
        if not is_repeat:
            given.append(item)

    if any(_matches(key, given, wanted) for wanted in key.right):
        return RIGHT
    for mistake, words in key.mistakes:
        if _matches(key, given, mistake):
            return wrong(words)
    return wrong(_advice(key, given))
