"""Values that do not fit their column. Those that change its meaning are refused, and the rest get a notice."""

import re

from halving._checks.numbers import is_number
from halving._reading.columns import FEW, MARKS, NO_FOR_YES, YES_OR_NO, Column

_QUOTES = "\"'`´‘’“”„«». "


def _near_spellings(value: str) -> set[str]:
    """Return a value, and what is left of it without any one letter of a word of three or more.

    Two values share a spelling if they differ by one wrong, missing or misplaced letter. "Team A" and "Team B" do not.
    """
    letters = [i for word in re.finditer(r"[^\W\d_]{3,}", value[:100]) for i in range(*word.span())]
    return {value, *(value[:i] + value[i + 1 :] for i in letters)}


def _is_slip_for(value: str, answer: str) -> bool:
    near = len(answer) > 2 and not _near_spellings(value).isdisjoint(_near_spellings(answer))
    return near or answer in (value.strip(_QUOTES), value[::-1])


def stray_value(column: Column) -> tuple[str, str] | None:
    """Return a value that keeps a column from being yes/no or numbers, or splits a category, and what is wrong."""
    tally, line = column.tally, column.place.split()[0]
    if column.is_numeric:
        others = [value for value in column.values if value not in ("0", "1", "")]
        if len(others) == 1 and tally.total() > FEW:
            remedy = f"Correct it, or delete a totals {column.face_line}. {column.advice('number')}"
            return others[0], f"stands alone among 1s and 0s. {remedy}"
        return None
    category, words = column.advice("category"), [value for value in tally if not is_number(value)]
    no_number = words[0], f"is not a number, unlike the rest of the {line}. Correct it, or leave it blank. {category}"
    amounts = bool(tally.keys() - {"0", "1", *words})  # so 1 does not mean yes
    for yes, no in sorted(NO_FOR_YES.items(), key=lambda pair: -tally[pair[0]] - tally[pair[1]]):
        strays = [value for value in tally if value not in (yes, no)]
        both = tally[yes] and tally[no] and (len(yes) > 1 or 2 * (tally[yes] + tally[no]) >= tally.total())
        slips = (s in YES_OR_NO or _is_slip_for(s, yes) or _is_slip_for(s, no) for s in strays)
        if both or ((tally[yes] or tally[no]) and all(slips)):
            problem = f"does not fit the {line}'s {yes}/{no} answers. Write {yes} or {no}. {category}"
            return no_number if amounts and yes == "1" else (strays[0], problem)
    mark, count = tally.most_common(1)[0]
    if mark in MARKS and "" in column.values and 2 * count > tally.total():
        problem = f"does not fit the {line}'s marks. Write {mark}, or leave it blank. {category}"
        return no_number if amounts and mark == "1" else (next(value for value in tally if value != mark), problem)
    if len(tally) - len(words) > max(1, len(words)) and 2 * sum(tally[word] for word in words) < tally.total():
        return no_number
    bare: dict[str, str] = {}
    for value in sorted(tally, key=len):
        if (other := bare.setdefault(value.strip(_QUOTES), value)) != value:
            return value, f"differs from {other!r} only by a stray quote or full stop. Spell them alike. {category}"
    return None


def doubts(counts: dict[str, int]) -> dict[str, str]:
    """Return the values of a category that may be slips, or several values in one, and what to say of each."""
    common = {value: _near_spellings(value) for value, count in counts.items() if count > 1 and len(value) > 2}
    closed_up: dict[str, str] = {}  # by a value without the spaces and hyphens inside it, its commonest spelling
    found = {}
    for value in sorted(counts, key=lambda value: -counts[value]):
        meant = closed_up.setdefault(re.sub(r"(?<=\w)[ _-]+(?=\w)", "", value), value)
        if meant == value and counts[value] == 1 and len(value) > 2:
            near = _near_spellings(value)
            meant = next((other for other in common if near & common[other] or value == other[::-1]), value)
        parts = re.split(r" ?[,;/&|] ?| and ", value)
        if len(parts) > 1 and any(part in counts for part in parts):
            found[value] = "counts as one value of its own. To ask about each part, make it an attribute."
        elif meant != value:
            found[value] = f"counts as a value of its own. Check that it is not {meant!r}."
    return found
