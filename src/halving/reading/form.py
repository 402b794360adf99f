"""The words of a refusal: the slips to mend, and then a form with a blank for each decision."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

MOST_SLIPS_SHOWN = 20
MOST_CHOICES = 12  # of columns, beside one blank
HOW_TO_FILL = (
    "Replace each ... below by one of the choices beside it.\n"
    "Then paste the form over the notebook's line that sets OPTIONS, or run it and add **OPTIONS to your call."
)

Choice = tuple[Any, str]  # an option's value, and when it is the right one, such as ("number", "they are amounts")


@dataclass(frozen=True)
class Blank:
    """A decision that is the reader's: an option, or one column's entry in `columns`."""

    option: str
    choices: Sequence[Choice]
    column: str | None = None
    remark: str = ""

    @property
    def decision(self) -> str:
        """What is decided, and among which values, however that is worded."""
        return repr((self.option, self.column, [value for value, _ in self.choices]))


@dataclass(frozen=True)
class Doubt:
    """A blank or a slip. If only some choices lead to it, `only_if` names them, as in ("transpose=True",)."""

    subject: Blank | str
    only_if: tuple[str, ...] = ()

    @property
    def key(self) -> tuple[str, tuple[str, ...]]:
        """What two doubts have in common if they are the same doubt."""
        return self.subject if isinstance(self.subject, str) else self.subject.decision, self.only_if


def literal(value: object) -> str:
    """Return a value as Python code, with text in double quotes."""
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)


def quoted(text: str) -> str:
    """Return the start of some text from the file, in quotes and on one line."""
    return literal(text if len(text) <= 60 else text[:57] + "…")


def _explain(blank: Blank, only_if: Sequence[str]) -> str:
    """Return the comment beside a blank, such as: True if row 1 is a header, or False if it is a face."""
    offers = [f"{literal(value)} if {when}" if when else literal(value) for value, when in blank.choices]
    if len(offers) > 1:
        offers[-1] = "or " + offers[-1]
    condition = f"Only if {' and '.join(only_if)}: " if only_if else ""
    remark = f". {blank.remark}" if blank.remark else ""
    return condition + ", ".join(offers) + remark


def _entries(given: Mapping[str, object], comments: Mapping[str, list[str]], template: str) -> list[str]:
    """Return a line for each value that was given and for each blank. A blank's further comments go beneath it."""
    lines = [template.format(name, literal(value)) for name, value in given.items()]
    for name, (first, *others) in comments.items():
        entry = template.format(name, "...")
        lines.append(f"{entry}  # {first}")
        lines += [f"{' ' * len(entry)}  # {other}" for other in others]
    return lines


def _form(doubts: Sequence[Doubt], options: Mapping[str, Any]) -> list[str]:
    """Return the lines of the form, which keeps the options that were given."""
    about_columns: dict[str, list[str]] = {}
    about_the_file: dict[str, list[str]] = {}
    sharing = Counter(doubt.only_if for doubt in doubts)

    def order(doubt: Doubt) -> tuple[bool, int, tuple[str, ...]]:
        """Put first the blanks that always matter, and keep a long run that one choice leads to for the end."""
        return bool(doubt.only_if), sharing[doubt.only_if], doubt.only_if

    for doubt in sorted(doubts, key=order):
        if isinstance(blank := doubt.subject, str):
            continue
        if blank.column is None:
            about_the_file.setdefault(blank.option, []).append(_explain(blank, doubt.only_if))
        else:
            about_columns.setdefault(literal(blank.column), []).append(_explain(blank, doubt.only_if))

    given = {name: value for name, value in options.items() if name != "columns"}
    given_kinds = {literal(label): kind for label, kind in options.get("columns", {}).items()}
    lines = _entries(given, about_the_file, "    {}={},")
    if kinds := _entries(given_kinds, about_columns, "        {}: {},"):
        lines += ["    columns={", *kinds, "    },"]
    return ["OPTIONS = dict(", *lines, ")"]


def _certain_slips(slips: Sequence[Doubt]) -> list[str]:
    """Return a line for each slip that has to be mended, whatever is chosen."""
    lines = [str(slip.subject) for slip in slips if not slip.only_if]
    if unshown := lines[MOST_SLIPS_SHOWN:]:
        return [*lines[:MOST_SLIPS_SHOWN], f"There are {len(unshown):,} more to mend."]
    return lines


def _slips_of_choices(slips: Sequence[Doubt]) -> list[str]:
    """Return a line for each choice that would leave slips of its own."""
    by_choice: dict[tuple[str, ...], list[Blank | str]] = {}
    for slip in slips:
        if slip.only_if:
            by_choice.setdefault(slip.only_if, []).append(slip.subject)

    lines = ["Some of the choices below would leave something to mend in the file:"] if by_choice else []
    for only_if, (first, *others) in by_choice.items():
        more = f" (And {len(others):,} more.)" if others else ""
        lines.append(f"  With {' and '.join(only_if)}: {first}{more}")
    return lines


def refusal_text(source: str, doubts: Sequence[Doubt], options: Mapping[str, Any]) -> str:
    """Return the whole message for a file, or for a frame if `source` is empty."""
    doubts = list({doubt.key: doubt for doubt in doubts}.values())  # several columns may each need decimal=
    slips = [doubt for doubt in doubts if isinstance(doubt.subject, str)]
    blanks = [doubt for doubt in doubts if isinstance(doubt.subject, Blank)]
    if not blanks:
        return (f"{source}: " if source else "") + "\n".join(_certain_slips(slips))

    lines = [f"{source or 'The frame'} could mean more than one thing, so the choice is yours.", *_certain_slips(slips)]
    lines.append(HOW_TO_FILL)
    if any(doubt.only_if for doubt in blanks):
        lines.append('A blank marked "Only if" needs filling only if you make the choice that it names.')
    return "\n".join(lines + _slips_of_choices(slips) + _form(blanks, options))
