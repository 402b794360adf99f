"""A Guess Who board: faces, and how each answers each question."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from html import escape
from itertools import combinations
from math import comb
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from halving._checks import Refusal, Weight, announce, counted, exact_weight, expect, expect_items, listed, match_name
from halving._frozen import FrozenDict
from halving.guesswho.masks import Masks, mask_of, members
from halving.reading.cells import Reading, cell_text, read_weights
from halving.reading.columns import Column, declare_kinds, find_names, questions_of

MOST_FACES, MOST_QUESTIONS = 5_000, 1_000
# Each kind of question about two cards, as the answer when none, one or both of them say yes.
PAIR_KINDS = {"both": (False, False, True), "exactly one": (False, True, False), "at least one": (False, True, True)}
SHOWN = 60  # a display shows this many faces and questions


def _several(names: str | Iterable[str] | None) -> Iterable[str]:
    """Return no name, one or several as several."""
    if isinstance(names, str) or not isinstance(names, Iterable):
        return [] if names is None else [names]
    return expect_items(names, "Expected a name or a list of names")


@dataclass(frozen=True, repr=False)
class Board:
    """Make one with classic_board, read_board or Board.from_frame."""

    names: tuple[str, ...]
    questions: tuple[str, ...]
    _yes_sets: tuple[int, ...]  # for each question, the mask of the faces that answer yes
    _readings: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    _reading_notes: tuple[str, ...] = field(default=(), compare=False)
    _weights: tuple[Weight, ...] | None = None  # None when every face weighs 1
    _HOW_TO_GET = "Use read_board or Board.from_frame."

    @staticmethod
    def from_frame(
        frame: pd.DataFrame, *, columns: Mapping[str, str] | None = None, decimal: str | None = None
    ) -> "Board":
        """Make a board from a frame indexed by name. A Boolean frame is taken as it is; others as read_board would."""
        if not isinstance(frame, pd.DataFrame) or frame.index.nlevels > 1 or frame.columns.nlevels > 1:
            raise Refusal("from_frame takes a DataFrame with one level of labels. read_board reads a file.")
        check_size(len(frame), 0)
        with Reading(columns=columns, decimal=decimal) as reading:
            as_it_is = columns is None and _is_boolean(frame)
            board = _boolean_board(frame) if as_it_is else board_from_table(*_table_of(frame, columns), reading)
        announce(board.notes)
        return board

    def to_frame(self) -> pd.DataFrame:
        """Return the answers as a Boolean frame: names x questions."""
        return pd.DataFrame(self._masks.answers(), pd.Index(self.names, name="name"), list(self.questions))

    @cached_property
    def weights(self) -> Mapping[str, Weight]:
        """Each face's weight. The secret is drawn in proportion to these."""
        return FrozenDict(zip(self.names, self._masks.weights, strict=True))

    @property
    def twins(self) -> tuple[tuple[str, ...], ...]:
        """The groups of faces that no question separates."""
        return tuple(tuple(self.names[i] for i in members(group)) for group in self._masks.twins)

    @property
    def notes(self) -> tuple[str, ...]:
        """What was left out in reading the board, and who its twins are."""
        if not self.twins:
            return self._reading_notes
        groups = listed(f"({listed(group, most=24)})" for group in self.twins)
        return (*self._reading_notes, f"No question separates these faces, so a tree asks for them by name: {groups}.")

    def weighted(self, weights: Mapping[str, object]) -> "Board":
        """Return the board with new weights for some faces, such as {"Anita": 5}. The others keep theirs."""
        if not isinstance(weights, Mapping | pd.Series):
            raise Refusal(f'weights must map names to numbers, such as {{"Anita": 5}}, not a {type(weights).__name__}.')
        changes: dict[str, Weight] = {}
        for name, weight in weights.items():
            if (face := match_name(name, self.weights, "face named")) in changes:
                raise Refusal(f"{face!r} is given two weights. Give each face one.")
            changes[face] = exact_weight(weight, f"The weight of {name!r}")
        return replace(self, _weights=_checked(list({**self.weights, **changes}.values())))

    def without(self, *, faces: str | Iterable[str] | None = (), questions: str | Iterable[str] | None = ()) -> "Board":
        """Return the board less some faces or questions."""
        dropped = {match_name(question, self.questions, "question") for question in _several(questions)}
        return self._part(self._masks.everyone ^ position_of(self, faces), dropped)

    def after(self, answers: Mapping[str, bool]) -> "Board":
        """Return the board of the faces that fit some answers, such as {"hat": True, "glasses": False}."""
        if not isinstance(answers, Mapping) or not all(isinstance(a, bool | np.bool_) for a in answers.values()):
            raise Refusal('answers must map each question to True or False, as in {"hat": True}.')
        position = self._masks.everyone
        for question, answer in answers.items():
            yes = self._yes_sets[index_of(self, question)]
            position &= yes if answer else ~yes
        if not position:
            raise Refusal(f"No face fits the answers {dict(answers)}. Check them.")
        return self._part(position, dropped=set())

    def pairs(self, *, kinds: str | Iterable[str] = tuple(PAIR_KINDS)) -> "Board":
        """Return the board of Guess Who squared, where the secret is two different faces."""
        refuse_weights(self, "pairs")
        wanted = {match_name(kind, PAIR_KINDS, "kind of question") for kind in _several(kinds)}
        if len(self.names) < 2 or not wanted:
            raise Refusal("Two cards need at least two faces and one kind of question.")
        check_size(comb(len(self.names), 2), len(wanted) * len(self.questions), "pairs")
        first, second = np.triu_indices(len(self.names), 1)
        answers = self._masks.answers().astype(int)
        columns = {
            f"{kind}: {question}": np.array(verdict)[yeses]
            for question, yeses in zip(self.questions, (answers[first] + answers[second]).T, strict=True)
            for kind, verdict in PAIR_KINDS.items()
            if kind in wanted
        }
        return Board.from_frame(pd.DataFrame(columns, index=[f"{a} & {b}" for a, b in combinations(self.names, 2)]))

    @cached_property
    def _masks(self) -> Masks:
        return Masks(self._yes_sets, self._weights or (1,) * len(self.names))

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Pickles of releases 1.0 and 1.1 call the yes-sets `_masks`, and may hold a cached `_bits`."""
        old_names = {} if "_yes_sets" in state else {"_masks": "_yes_sets", "_bits": "_masks"}
        vars(self).update({old_names.get(name, name): value for name, value in state.items()})

    def _part(self, position: int, dropped: set[str]) -> "Board":
        """Return the board of a position's faces, less some questions."""
        seats = list(members(position))
        columns = zip(self.questions, self._masks.answers()[seats].T, strict=True)
        questions = {question: mask_of(column) for question, column in columns if question not in dropped}
        weights = tuple(self._masks.weights[seat] for seat in seats)
        part = make_board([self.names[seat] for seat in seats], questions, weights)
        announce(part.notes)
        return replace(part, _reading_notes=tuple(note for note in self._reading_notes if "has blanks" in note))

    def _title(self) -> str:
        size = f"{counted(len(self.names), 'face')} and {counted(len(self.questions), 'question')}"
        cut = max(len(self.names), len(self.questions)) > SHOWN
        return f"A board of {size}" + (f" (showing up to {SHOWN} of each; to_frame() has all)" if cut else "")

    def _marks(self) -> pd.DataFrame:
        marks = self.to_frame().iloc[:SHOWN, :SHOWN].map(lambda yes: "yes" if yes else "-").rename_axis(None)
        if self._weights:
            weights = [f"{Decimal(w.numerator) / w.denominator:.12g}" for w in self._weights[:SHOWN]]
            marks.insert(0, "weight", weights, allow_duplicates=True)
        return marks

    def __repr__(self) -> str:
        readings = [f"{column} -> {meaning}" for column, meaning in self._readings]
        return "\n".join([self._title(), *readings, *self.notes, self._marks().to_string()])

    def _repr_html_(self) -> str:
        parts = [f"<p><b>{self._title()}</b></p>"]
        if self._readings:
            rows = "".join(f"<li><b>{escape(column)}</b>: {escape(meaning)}</li>" for column, meaning in self._readings)
            parts.append(f"<p>How each column was understood:</p><ul>{rows}</ul>")
        parts += [f"<p><i>{escape(note)}</i></p>" for note in self.notes]
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}{self._marks().to_html()}</div>'


def _checked(weights: Sequence[Weight]) -> tuple[Weight, ...] | None:
    """Return weights as a Board keeps them."""
    if not any(weights):
        raise Refusal("Every face on this board would have weight 0. Give at least one a weight above zero.")
    return None if set(weights) == {1} else tuple(weights)


def check_size(faces: int, questions: int, noun: str = "faces") -> None:
    """Refuse a board that is empty or past the limits."""
    if not faces:
        raise Refusal("A board needs at least one face, and this one has none.")
    for count, most, what in (faces, MOST_FACES, noun), (questions, MOST_QUESTIONS, "questions"):
        if count > most:
            raise Refusal(f"This board would have {count:,} {what}, and the limit is {most:,}. Use fewer.")


def make_board(names: Sequence[str], masks: Mapping[str, int], weights: Sequence[Weight] | None) -> Board:
    """Make a board from each question's mask."""
    check_size(len(names), len(masks))
    return Board(tuple(names), tuple(masks), tuple(masks.values()), _weights=_checked(weights or [1]))


def board_from_table(names: Column, table: Sequence[Column], reading: Reading) -> Board:
    """Make the board of a frame or a file: every column but the names becomes questions."""
    questions: list[tuple[str, int]] = []
    faces = [normalize("NFC", cell_text(name)) for name in names.cells]
    weights, readings = None, {names.label: "the names"}
    names.refuse_flaws()
    _check_labels([name.lower() for name in faces], "name", names.where)
    rows = [row if repr(name) in row else f"{row} ({name[:40]})" for row, name in zip(names.rows, faces, strict=True)]
    for column in (column for column in table if column is not names):
        column.rows = rows
        if column.label in readings and column.kind != "skip":
            raise Refusal(f"The header {column.header!r} is repeated in {column.place}. Rename it.")
        try:
            readings[column.label], masks = questions_of(column, reading)
        except Refusal as fault:
            reading.doubts.append(str(fault))
            continue
        if column.kind == "weight":
            weights = read_weights(column.values, column.where, reading)
        questions += masks.items()
        check_size(len(faces), len(questions))
    _check_labels([question for question, _ in questions], "question", lambda j: f"Question {j + 1}")
    board = make_board(faces, dict(questions), weights)
    return replace(board, _readings=tuple(readings.items()), _reading_notes=tuple(reading.notes))


def _check_labels(labels: Sequence[str], what: str, where: Callable[[int], str]) -> None:
    """Refuse a name or a question that is empty or repeated."""
    for j, (label, repeated) in enumerate(zip(labels, pd.Index(labels).duplicated(), strict=True)):
        if repeated or not label.strip():
            raise Refusal(f"{where(j)}: the {what} {label!r} is empty or repeated. Make each {what} differ.")


def _is_boolean(frame: pd.DataFrame) -> bool:
    """Tell whether a frame is all True and False, and so needs no interpreting."""
    return all(map(pd.api.types.is_bool_dtype, frame.dtypes)) and not frame.isna().any(axis=None)


def _boolean_board(frame: pd.DataFrame) -> Board:
    """Make the board that has just this frame's names, questions and answers."""
    names, questions = list(map(str, frame.index)), list(map(str, frame.columns))
    _check_labels(names, "name", lambda j: f"Row {j + 1}")
    _check_labels(questions, "question", lambda j: f"Column {j + 1}")
    return make_board(names, dict(zip(questions, map(mask_of, frame.to_numpy(bool).T), strict=True)), None)


def _table_of(frame: pd.DataFrame, kinds: Mapping[str, str] | None) -> tuple[Column, list[Column]]:
    """Return a frame's names and its columns. An index of row numbers gives way to a column of names."""
    rows, table = [f"Row {name!r}" for name in frame.index.tolist()], []
    for j, (header, series) in enumerate(frame.items(), 1):
        table.append(Column(cell_text(header), list(map(cell_text, series.tolist())), f"column {j}", rows))
        if series.dtype == "category" and table[-1].is_numeric and len(table[-1].tally) > 2:
            table[-1].kind = "category"
    declare_kinds(table, kinds)
    if _is_boolean(frame.loc[:, [column.kind not in ("skip", "weight") for column in table]]):
        for column in table:
            column.label = column.header  # Boolean questions keep their capitals
    names = find_names(table) if pd.api.types.is_integer_dtype(frame.index) else None
    return names or Column("", list(map(cell_text, frame.index)), "the index", rows), table


def masks_of(board: Board) -> Masks:
    """Return a board as the searches see it."""
    return expect(board, Board)._masks


def index_of(board: Board, question: object) -> int:
    """Return the index of the question that is meant."""
    return board.questions.index(match_name(question, board.questions, "question"))


def position_of(board: Board, faces: str | Iterable[str] | None) -> int:
    """Return the position in which just these faces stand."""
    named = {match_name(face, board.weights, "face named") for face in _several(faces)}
    return mask_of([name in named for name in board.names])


def refuse_weights(board: Board, what: str) -> None:
    """Refuse a board whose faces are not equally likely."""
    if not masks_of(board).equally_likely:
        remedy = "board.weighted(dict.fromkeys(board.names, 1)) is the same board without them."
        raise Refusal(f"{what} needs faces that are equally likely, and this board has weights. {remedy}")
