"""From a table's columns to a board's names, questions and weights."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

import pandas as pd

from halving._checks.messages import Refusal, listed, shown
from halving._checks.names import comparable, match_name
from halving._checks.numbers import Weight
from halving._guesswho.cells import DAMAGED, ERROR, cell_text, read_numbers
from halving._guesswho.columns import ANSWERS, KINDS, MARKS, NAME, Column, is_bookkeeping, kind_of, yes_and_no
from halving._guesswho.doubts import Reading
from halving._guesswho.masks import mask_of


def declare_kinds(columns: Sequence[Column], kinds: Mapping[str, str] | None) -> None:
    """Give each column the kind that the option columns= has for it."""
    if not isinstance(kinds, Mapping | None):
        raise Refusal(f"columns must map headers to kinds, as in {{'hair': 'category'}}, not {shown(kinds)}.")
    for header, kind in (kinds or {}).items():
        label = match_name(header, {column.label: None for column in columns}, "column")
        for column in columns:
            if column.label == label:
                column.kind = match_name(kind, KINDS, "kind of column")
    if sum(column.kind == "weight" for column in columns) > 1:
        raise Refusal("columns has more than one 'weight'. Keep one, and make the others 'skip'.")


def find_names(columns: Sequence[Column]) -> Column | None:
    """Return the column headed "name" or the like, or else the first that is text with hardly a repeat."""
    free = [column for column in columns if column.kind is None and column.tally]
    headed = [column for pattern in ("name", "full name", NAME) for column in free if column.is_headed(pattern)]
    texts = [c for c in free if not (c.is_numeric or c.has_lists or is_bookkeeping(c) or c.tally.keys() <= ANSWERS)]
    distinct = [column for column in texts if not column.header or len(column.tally) > 0.85 * len(column.cells)]
    return next(iter(headed + sorted(distinct, key=lambda column: column.mostly(r"\d"))), None)


def is_boolean(frame: pd.DataFrame) -> bool:
    """Tell whether a frame is all True and False, and so needs no interpreting."""
    return all(map(pd.api.types.is_bool_dtype, frame.dtypes)) and not frame.isna().any(axis=None)


def table_of(frame: pd.DataFrame, kinds: Mapping[str, str] | None) -> tuple[Column, list[Column]]:
    """Return a frame's names and its columns. An index of row numbers gives way to a column of names."""
    rows, table = [f"Row {name!r}" for name in frame.index.tolist()], []
    for j, (header, series) in enumerate(frame.items(), 1):
        table.append(Column(cell_text(header), list(map(cell_text, series.tolist())), f"column {j}", rows))
        if series.dtype == "category" and table[-1].is_numeric and not yes_and_no(table[-1]):
            table[-1].kind = "category"
    declare_kinds(table, kinds)
    if is_boolean(frame.loc[:, [column.kind not in ("skip", "weight") for column in table]]):
        for column in table:
            column.label = column.header  # Boolean questions keep their capitals
    names = find_names(table) if pd.api.types.is_integer_dtype(frame.index) else None
    return names or Column("", list(map(cell_text, frame.index)), "the index", rows), table


def refuse_flaws(column: Column) -> None:
    """Refuse a spreadsheet's error, a nested record or a damaged letter."""
    for cell, value in dict(zip(column.cells, column.values, strict=True)).items():
        if ERROR.fullmatch(cell) or DAMAGED.search(cell):
            raise Refusal(f"{column.cite(value)} cannot be read. Mend it, or 'skip' that column in columns=.")


def read_names(names: Column) -> list[str]:
    """Return the names, and refuse one that is missing or repeated."""
    refuse_flaws(names)
    first: dict[str, int] = {}
    for face, name in enumerate(names.cells):
        if not name or "\n" in name or first.setdefault(name.lower(), face) != face:
            problem = f"the name {name!r} is repeated" if name.lower() in first else "there is no name"
            raise Refusal(f"{names.where(face)}: {problem}. Give each face its own, or choose another name_column=.")
    return [unicodedata.normalize("NFC", name) for name in names.cells]


def _faces_by_value(column: Column, kind: str, reading: Reading) -> dict[str, int]:
    """Return the mask of the faces that have each value. Numbers come in rising order."""
    masks: dict[str, int] = {}
    between = "\n" if column.has_lists else "[,;|]" if column.mostly("[,;|]") else "[,;|/&+]| and "
    for face, (cell, value) in enumerate(zip(column.cells, column.values, strict=True)):
        items = map(comparable, re.split(between, cell)) if kind == "list" or column.has_lists else [value]
        for item in filter(None, items):
            masks[item] = masks.get(item, 0) | 1 << face
    if kind not in ("number", "few") and not all(re.fullmatch(r"-?\d{1,99}", value) for value in masks):
        return masks
    texts = list(masks)
    numbers = read_numbers(texts, lambda i: column.where(masks[texts[i]].bit_length() - 1), reading)
    rising: dict[Weight, int] = {}
    for number, text in sorted(zip(numbers, texts, strict=True)):
        rising[number] = rising.get(number, 0) | masks[text]
    return {str(number if isinstance(number, int) else float(number)): mask for number, mask in rising.items()}


def _near_spellings(value: str) -> set[str]:
    """Return a value without its spaces, whole and less any one letter. Two values a slip apart have one in common."""
    letters = [i for word in re.finditer(r"[^\W\d_]{3,}", value[:100]) for i in range(*word.span())]
    return {re.sub(r"\b[ -]\b", "", value[:i] + value[i + 1 :]) for i in [*letters, len(value)]}


def _note_slips(column: Column, reading: Reading) -> None:
    """Note each lone value that is one slip away from a commoner one."""
    common = {near: value for value, count in column.tally.items() if count > 1 for near in _near_spellings(value)}
    for value, count in column.tally.items():
        if count == 1 and (near := _near_spellings(value) & common.keys()):
            reading.notes.append(f"{column.cite(value)} is kept. Check that it is not {common[min(near)]!r}.")


def questions_of(column: Column, reading: Reading) -> tuple[str, dict[str, int]]:
    """Return how a column is understood, in words, and its questions with the faces that answer yes."""
    if column.kind in ("skip", "weight"):
        return "the weights" if column.kind == "weight" else "left out, as asked", {}
    refuse_flaws(column)
    label, kind = column.label, (column.kind or kind_of(column, reading)) if column.tally else "skip"
    if kind in ("skip", "weight"):
        reading.notes.append(f"Left out {label!r}: it {'would give the answer away' if column.tally else 'is empty'}.")
        return "left out", {}
    if kind == "yes/no" and (pair := yes_and_no(column)):
        summary = "yes/no" if pair == ("yes", "no") else f"yes/no: {pair[0]} is yes, {pair[1]} is no"
        return summary, {label: mask_of([value == pair[0] for value in column.values])}
    masks = _faces_by_value(column, kind, reading)
    if kind == "number":
        questions, at_least = {}, sum(masks.values())
        for i, (number, mask) in enumerate(masks.items()):
            if i or column.has_blanks:
                questions[f"{label}: at least {number}"] = at_least
            at_least ^= mask
        if column.has_blanks:
            reading.notes.append(f"The {column.title} has blanks, which answer no to each of its questions.")
        return f'numbers from {list(masks)[0]} to {list(masks)[-1]}, asked as "at least"', questions
    if kind == "category" and not column.kind:
        _note_slips(column, reading)
    several = kind == "list" or column.has_lists
    if len(masks) == 2 and not column.has_blanks and not several:
        yes, no = sorted(masks, key=lambda value: len(value) == 1 or value not in MARKS)
        return f"two values: {yes} is yes, {no} is no", {f"{label}: {yes}": masks[yes]}
    summary = f"{'any of' if several else 'category'}: {listed(masks)}" + "; blank is none of them" * column.has_blanks
    return summary, {f"{label}: {value}": mask for value, mask in masks.items()}
