"""Which column of a board holds the names, and whether each row is a face."""

import re
from collections.abc import Sequence
from itertools import chain

from halving._checks.messages import Refusal, listed
from halving._checks.names import comparable
from halving._checks.numbers import is_number
from halving._reading.cells import with_name
from halving._reading.columns import FEW, MARKS, YES_OR_NO, Column
from halving._reading.typos import stray_value

# The more usual header wins where a table has two of them.
_NAME_HEADERS = ["name", "names", "character name", "full name", "first name", "character", "characters", "person"]
_NAME_HEADERS += ["nom", "prénom", "nombre", "nome", "naam", "namn", "navn", "personnage", "personaje"]
_NAME_HEADERS += ["vorname", "who", "suspect"]
_ASKS_THE_NAME = re.compile(r"(^|\W |(what.?i?s|enter|type|write|give|us|please) )your (first |full )?name\W*(\(.*)?$")
TYPES = {"string", "str", "discrete", "continuous", "meta", "nominal", "categorical", "numeric", "number", "binary"}
TYPES |= {"logical", "bool", "boolean", "yes/no", "int", "integer", "float"}  # what programs write under a header
TOTALS = {"total", "totals", "sum", "count", "subtotal", "grand total", "average", "mean", "summe", "gesamt", "totaal"}


def name_rank(header: str) -> int | None:
    """Return how usual a header is for the names, 0 being "name", or None if it is not such a header."""
    key = comparable(header.replace("_", " "))
    if key in _NAME_HEADERS:
        return _NAME_HEADERS.index(key)
    return len(_NAME_HEADERS) if _ASKS_THE_NAME.search(key) else None


def holds_text(column: Column) -> bool:
    """Tell whether a column holds words that could be names."""
    words = [value for value in column.tally if not is_number(value) and value not in YES_OR_NO]
    wordy = 2 * len(words) > len(column.tally) or (len(column.tally) > FEW and bool(words))
    return wordy and not (column.holds_links() or column.holds_timestamps() or column.has_lists)


def guess_names(columns: Sequence[Column]) -> Column | None:
    """Return the likeliest column of names, of those that the reader gave no kind."""
    free = [column for column in columns if column.kind is None and column.tally]
    if headed := [(rank, j) for j, column in enumerate(free) if (rank := name_rank(column.header)) is not None]:
        return free[min(headed)[1]]
    texts = [column for column in free if holds_text(column) and not column.holds_ids()]
    texts.sort(key=Column.holds_dates_or_emails)
    # Text with no header, or that nearly never repeats, is taken even with a repeat, to report that repeat.
    unique = (column for column in texts if not column.header or column.all_differ)
    nearly = (column for column in texts if len(column.tally) >= max(6, 0.85 * len(column.cells)))
    return next(chain(unique, nearly, filter(Column.holds_ids, free), filter(Column.holds_timestamps, free)), None)


def refuse_totals_row(names: Column, others: Sequence[Column]) -> None:
    """Refuse a row that is called a total, or one near the end that counts the yeses above it."""
    last, totals = len(names.cells) - 1, f"looks like a totals {names.face_line}. Delete it"
    for face, value in enumerate(names.values):
        if value.rstrip(": ") in TOTALS and (value.startswith(("total", "subtotal")) or face == last):
            raise names.refusal(value, f"{totals}, or rename that face.")
    for face in range(max(2, last - 2), last + 1):
        answers = [c for c in others if not c.kind and c.values[face] and set(c.values[:face]) <= YES_OR_NO | {""}]
        counts = all(c.values[face] == str(sum(value in MARKS for value in c.values[:face])) for c in answers)
        if counts and len(answers) > 1 and any(c.values[face] not in ("0", "1") or "x" in c.tally for c in answers):
            raise names.refusal(names.values[face], f"counts the yeses before it, so it {totals}.")


def check_names(names: Column, remedy: str) -> None:
    """Refuse a name that is missing, repeated or unreadable. `remedy` says how to choose another column."""
    names.refuse_flaws()
    if names.has_lists:
        raise Refusal(f"The names in {names.label!r} are nested in lists. Give each face one name.{remedy}")
    first: dict[str, int] = {}
    for face, (cell, value) in enumerate(zip(names.cells, names.values, strict=True)):
        if not value:
            raise names.refusal("", f"is no name. Add one, or delete a {names.face_line} of totals or units.{remedy}")
        if value == comparable(names.header):
            raise names.refusal(value, f"repeats the header. Delete that {names.face_line}.")
        if (earlier := first.setdefault(cell.lower(), face)) != face:
            problem = f"the name {cell!r} is repeated from {names.face_places[earlier].lower()}. Make each name differ."
            raise Refusal(f"{names.where(face)}: {problem}{remedy}")


def _misfits(column: Column) -> dict[str, int]:
    """Return the values that do not fit a column, and how surely: a type's name, a word among numbers, a lone word."""
    words = {value: n for value, n in column.tally.items() if not is_number(value) and value not in YES_OR_NO}
    few = 2 * sum(words.values()) < column.tally.total()
    return {"": 0} | {word: 2 if word in TYPES else int(few) for word, n in words.items() if few or n == 1}


def check_faces(names: Column, others: Sequence[Column]) -> list[str]:
    """Return a notice about rows with no cell that fits its column. Refuse them if they spoil a column."""
    columns = [(column, _misfits(column)) for column in others]
    only_marks = len(others) < 2 or all(len(column.tally) < 2 for column in others)
    odd = {}
    for face, name in enumerate(names.cells):
        if all(column.values[face] in misfits for column, misfits in columns):
            sureness = sum(misfits[column.values[face]] for column, misfits in columns) + 2 * (name.lower() in TYPES)
            bare = not any(column.cells[face] for column in others)  # which is a plain face on a sheet of marks
            if sureness > 1 or (bare and (not only_marks or re.search(r"[=:]|( .*){3}", name))):
                odd[face] = with_name(names.face_places[face], name)
    for column in (column for column in others if any(column.cells[face] for face in odd)):
        if column.kind is None and (stray := stray_value(column)) and column.values.index(stray[0]) in odd:
            raise Refusal(
                f"{listed(odd.values())}: no cell fits its {column.place.split()[0]}, such as {stray[0]!r} in "
                f"{column.label!r}. Delete a {names.face_line} of types, units or notes. If it is a face, correct its "
                "cells, or use columns= to make each of those attributes a 'category'."
            )
    note = "Read as faces, though their cells are blank or unlike the others, so delete any that are notes: {}."
    return [note.format(listed(names.cells[face] for face in odd))] if odd else []
