"""From one column to its yes/no questions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from halving._checks.messages import Refusal, listed
from halving._checks.names import comparable
from halving._checks.numbers import Weight, is_number
from halving._guesswho.board import MOST_QUESTIONS
from halving._reading import typos
from halving._reading.cells import Nested
from halving._reading.columns import CROSSES, FEW, FOREIGN_YES, MARKS, NO_FOR_YES, Column
from halving._reading.names import TOTALS, holds_text, name_rank
from halving._reading.numbers import read_numbers

_MOST_DOUBTS = 5  # notices about the spelling of one column


@dataclass(frozen=True)
class Meaning:
    """How a column was understood: in words for the board's display, and as questions with who answers yes."""

    summary: str
    questions: Sequence[tuple[str, int]] = ()
    notes: tuple[str, ...] = ()


def _yes_and_no(column: Column) -> tuple[str, str] | None:
    """Return how a column writes yes and no, if it holds nothing else."""
    seen, blanks = set(column.tally), "" in column.values
    if len(seen) == 1 and seen <= MARKS and (blanks or seen == {"x"}):
        return min(seen), "blank"
    if len(seen) == 2 and seen & MARKS and seen & CROSSES and not blanks:
        return min(seen & MARKS), min(seen & CROSSES)
    answers = next((pair for pair in NO_FOR_YES.items() if seen <= set(pair)), None)
    if answers and blanks:
        remedy = f"Fill it in, or delete the {column.face_line} if it is a note. {column.advice('category')}"
        raise column.refusal("", f"stands beside {listed(map(repr, sorted(seen)))}. {remedy}")
    return answers


def _giveaway(column: Column) -> str | None:
    """Say what a column holds, if that describes a face's row instead of the face."""
    if name_rank(column.header) is not None and column.all_differ and holds_text(column):
        return "names"
    if column.holds_links():
        return "images or links"
    return "ids" if column.holds_ids() else "timestamps" if column.holds_timestamps() else None


def _left_out(column: Column, what: str, why: str) -> Meaning:
    advice = column.advice("number" if column.is_numeric else "category")
    return Meaning(f"left out: {what}", notes=(f"Left out {column.label!r}: {why}. {advice}",))


def refuse_many(column: Column, questions: int) -> None:
    """Refuse a column that brings a board to more questions than its limit."""
    if questions > MOST_QUESTIONS:
        problem = f"makes too many questions: the limit is {MOST_QUESTIONS:,} in all. Group its values"
        raise Refusal(f"The {column.title} {problem}. {column.advice('skip')}")


def _one_for_each(column: Column, masks: dict[str, int]) -> Meaning:
    """Ask about each value. Of two that cover every face, one is enough."""
    if len(masks) == 2 and "" not in column.values and not column.has_lists:
        yes, no = sorted(masks, key=lambda value: value not in FOREIGN_YES | MARKS)
        return Meaning(f"two values: {yes} is yes, {no} is no", [(f"{column.label}: {yes}", masks[yes])])
    summary = f"{'any of' if column.has_lists else 'category'}: {listed(repr(v) if ',' in v else v for v in masks)}"
    blank = "; blank is none of them" if "" in column.values else ""
    return Meaning(summary + blank, [(f"{column.label}: {value}", mask) for value, mask in masks.items()])


def _faces_by_number(column: Column) -> dict[str, int]:
    """Return the faces that have each number, the least number first."""
    texts = list(column.tally)
    if word := next((text for text in texts if not is_number(text)), None):
        raise column.refusal(word, "is not a number. Correct it, or leave it blank.")
    numbers = read_numbers(texts, lambda i: column.where(column.values.index(texts[i])), continental=column.continental)
    masks: dict[Weight, int] = {}
    for number, text in sorted(zip(numbers, texts, strict=True)):
        masks[number] = masks.get(number, 0) | column.mask(text)
    return {str(number if isinstance(number, int) else float(number)): mask for number, mask in masks.items()}


def _may_be_codes(rising: list[str], repeats: bool) -> bool:
    """Tell whether numbers are small and whole, but for the last, and for a survey's -9, 98 or 99 for "no answer"."""
    if not all(re.fullmatch(r"\d+|-(1|9*[789])", text) for text in rising):
        return False
    codes = [int(text) for text in rising[:-1] if not re.fullmatch(r"-.*|9+[789]", text)] or [99]
    return min(codes) < 10 and max(codes) <= 20 and (repeats or int(rising[-1]) <= len(rising))


def _numbers(column: Column) -> Meaning:
    masks = _faces_by_number(column)
    repeats = len(masks) < column.tally.total()
    notes = []
    if column.kind is None and column.label in ("weight", "weights"):
        notes.append(f"The {column.title} is asked about, like any other. {column.advice('weight', 'number')}")
    if column.kind is None and len(masks) <= (FEW if repeats else 2):
        return replace(_one_for_each(column, masks), notes=tuple(notes))
    questions, at_least = [], sum(masks.values())
    for number, mask in masks.items():
        questions.append((f"{column.label}: at least {number}", at_least))
        at_least ^= mask
    summary = f'numbers from {list(masks)[0]} to {list(masks)[-1]}, asked as "at least"'
    if blanks := "" in column.values:
        notes.append(f"The {column.title} has blanks, which answer no to each of its questions.")
    if column.kind is None and _may_be_codes(list(masks), repeats):
        notes.append(f"The {column.title} is read as {summary}. {column.advice('category', 'number')}")
    return Meaning(summary, questions if blanks else questions[1:], tuple(notes))


def _category(column: Column) -> Meaning:
    if all(re.fullmatch(r"-?\d{1,99}(\.0)?", value) for value in column.tally):  # codes, where 2.0 is 2
        return _one_for_each(column, _faces_by_number(column))
    masks: dict[str, int] = {}
    for face, (cell, value) in enumerate(zip(column.cells, column.values, strict=True)):
        for item in map(comparable, cell.items or ()) if isinstance(cell, Nested) else filter(None, [value]):
            masks[item] = masks.get(item, 0) | 1 << face
        refuse_many(column, len(masks))
    meaning = _one_for_each(column, masks)
    if column.kind:  # the reader has had the last word
        return meaning
    notes, advice = [], column.advice("category")
    personal = len(masks) > FEW or not {"name", "surname", "nickname"}.isdisjoint(column.header_words())
    if column.all_differ and personal and not column.has_lists:
        problem = "differs for every face, so its questions give the answer away"
        notes.append(f"The {column.title} {problem}. {column.advice('skip')} {advice}")
    for value, doubt in typos.doubts({value: mask.bit_count() for value, mask in masks.items()}).items():
        first_face = (masks[value] & -masks[value]).bit_length() - 1
        notes.append(f"{column.where(first_face)}: {value!r} {doubt} Or overrule this check. {advice}")
    return replace(meaning, notes=tuple(notes[:_MOST_DOUBTS]))


def understand(column: Column) -> Meaning:
    """Return a column's questions, or raise a ValueError that points at what is ambiguous."""
    column.refuse_flaws(column.advice("skip"))
    if not column.tally:
        return Meaning("left out: empty", notes=(f"Left out {column.label!r}: it has no values.",))
    if column.kind is None:
        if comparable(column.header) in TOTALS - {"count"} and column.is_numeric:
            return _left_out(column, "totals", "it holds totals, not an attribute")
        if column.header and not column.has_lists and (answers := _yes_and_no(column)):
            summary = "yes/no" if answers == ("yes", "no") else "yes/no: {} is yes, {} is no".format(*answers)
            return Meaning(summary, [(column.label, column.mask(answers[0]))])
        if what := _giveaway(column):
            return _left_out(column, what, f"its {what} would give the answer away")
        if not column.header:
            remedy = f"Add one, or pass header=False if there are none at all. {column.advice('skip')}"
            raise column.refusal(next(iter(column.tally)), f"has no header. {remedy}")
    if column.has_lists and column.kind != "number":
        return _category(column)
    refuse_many(column, len(column.tally) - 1)
    if column.kind == "category" or (column.kind is None and column.categorical):
        return _category(column)
    if column.kind is None and (stray := typos.stray_value(column)):
        raise column.refusal(*stray)
    return _numbers(column) if column.kind == "number" or column.is_numeric else _category(column)
