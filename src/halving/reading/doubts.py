"""Read a file without ever choosing what it means.

Some doubts must be settled before reading can go on, such as which sheet to read. At each of those we try every
choice in turn, only to see which doubts it would lead to. So one refusal can list them all.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NoReturn, TypeVar, cast

from halving._checks.messages import Refusal
from halving._checks.wording import shown
from halving.reading.form import Blank, Choice, Doubt, literal, refusal_text

T = TypeVar("T")


class Fork(Exception):
    """Reading cannot go on until a blank is filled."""

    def __init__(self, blank: Blank) -> None:
        self.blank = blank


class Reading:
    """One attempt to read a file with some options, and what it has found so far."""

    def __init__(self, read: Callable[["Reading"], object], options: dict[str, Any], memory: dict[Any, Any]) -> None:
        self.options = options
        self.typed = True  # whether numbers come as numbers, as in a workbook, so that 1.625 has one meaning
        self.notes: list[str] = []
        self.doubts: list[Doubt] = []
        self.suspicions: list[Doubt] = []
        self._read = read
        self._memory = memory

    def stop_to_ask(self, option: str, choices: Sequence[Choice], remark: str = "") -> NoReturn:
        """End this attempt, since the rest of the reading depends on an option that was not given."""
        raise Fork(Blank(option, choices, remark=remark))

    def ask(self, blank: Blank) -> None:
        """Record a doubt that the rest of the reading does not depend on."""
        self.doubts.append(Doubt(blank))

    def mend(self, slip: str) -> None:
        """Record a slip, which has to be mended in the file."""
        self.doubts.append(Doubt(slip))

    def suspect(self, note: str) -> None:
        """Record what may be a slip. It is a notice, and a refusal for any other cause mentions it too."""
        self.notes.append(note)
        self.suspicions.append(Doubt(note))

    def once(self, work: Callable[..., T], *arguments: object) -> T:
        """Do some slow work, unless an earlier attempt at this file has done it."""
        if (work, arguments) not in self._memory:
            self._memory[work, arguments] = work(*arguments)
        result: T = self._memory[work, arguments]
        return result

    def with_options(self, options: dict[str, Any]) -> "Reading":
        """Return a fresh attempt at the same file."""
        return Reading(self._read, options, self._memory)

    def attempt(self) -> object:
        """Read the file. The result counts only if `doubts` is empty afterwards."""
        try:
            return self._read(self)
        except Refusal as slip:
            self.mend(str(slip))
        except Fork as fork:
            self.ask(fork.blank)
            self.suspicions = []  # the attempts beyond the fork find them again
            self.doubts += self._doubts_beyond(fork.blank)
        return None

    def _doubts_beyond(self, blank: Blank) -> list[Doubt]:
        """Return the doubts that each choice leads to, marked with that choice unless they all lead there."""
        doubts: dict[object, Doubt] = {}
        leading_to: dict[object, dict[str, None]] = {}
        for value, _ in blank.choices:
            branch = self.with_options({**self.options, blank.option: value})
            branch.attempt()
            for doubt in branch.doubts + branch.suspicions:
                doubts.setdefault(doubt.key, doubt)
                leading_to.setdefault(doubt.key, {})[literal(value)] = None

        for key, values in leading_to.items():
            if len(values) < len(blank.choices):
                condition = f"{blank.option}={' or '.join(values)}"
                doubts[key] = replace(doubts[key], only_if=(condition, *doubts[key].only_if))
        return list(doubts.values())

    def columns_in_the_form(self) -> set[str | None]:
        """Return the columns that the file's first refusal asks about, under any choice."""
        first = self.with_options({})
        first.attempt()
        return {doubt.subject.column for doubt in first.doubts if isinstance(doubt.subject, Blank)}


def _check(options: Mapping[str, Any]) -> None:
    """Refuse an option of the wrong type."""
    for name in "header", "transpose":
        if not isinstance(options.get(name, True), bool):  # pandas' header=0 would pass for False
            raise Refusal(f"{name} must be True or False, not {shown(options[name])}.")
    if repr(options.get("decimal", ".")) not in ("'.'", "','"):
        raise Refusal(f"decimal must be '.' or ',', not {shown(options['decimal'])}.")
    if not isinstance(options.get("encoding", ""), str):
        raise Refusal(f"encoding must be a name, such as 'cp1250', not {shown(options['encoding'])}.")
    rows = options.get("skip_rows", [])
    if not isinstance(rows, list | tuple | range) or not all(type(number) is int for number in rows):
        raise Refusal(f"skip_rows must be a list of row numbers, such as [1, 12], not {shown(rows)}.")
    if not isinstance(options.get("columns", {}), Mapping):
        example = "{'hair': 'category'}"
        raise Refusal(f"columns must map headers to kinds, as in {example}, not {shown(options['columns'])}.")


def read_or_refuse(read: Callable[[Reading], T], source: str, options: Mapping[str, Any]) -> T:
    """Return what `read` makes of a file, or raise one Refusal with every doubt. A blank left as ... is not given."""
    given = {name: value for name, value in options.items() if value is not None and value is not ...}
    _check(given)
    if "columns" in given:
        given["columns"] = {label: kind for label, kind in given["columns"].items() if kind is not ...}

    reading = Reading(read, given, memory={})
    result = reading.attempt()
    if reading.doubts:
        raise Refusal(refusal_text(source, reading.doubts + reading.suspicions, given))
    return cast(T, result)
