"""A Guess Who board: faces, and how each answers each question."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from math import comb
from typing import Any

import numpy as np
import pandas as pd

from halving._checks.arguments import expect, expect_items
from halving._checks.messages import Refusal, announce
from halving._checks.names import comparable, match_name
from halving._checks.numbers import Weight, exact_weight
from halving._checks.wording import asked, listed, shown
from halving._frozen import FrozenDict
from halving.guesswho import display, pictures
from halving.guesswho.masks import Masks, mask_of, members

MOST_FACES = 5_000
MOST_QUESTIONS = 1_000
# Each kind of question about two cards, as the answer when none, one or both of them say yes.
PAIR_KINDS = {"both": (False, False, True), "exactly one": (False, True, False), "at least one": (False, True, True)}


def _several(names: str | Iterable[str] | None) -> Iterable[str]:
    """Return no name, one or several as several."""
    if names is None:
        return []
    if isinstance(names, str) or not isinstance(names, Iterable):
        return [names]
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
    # These two change how a board is drawn, and no result.
    _pictures: Mapping[str, bytes] = field(default=FrozenDict(), compare=False)  # name -> a small JPEG
    _first_wordings: Mapping[str, str] = field(default=FrozenDict(), compare=False)  # renamed question -> original
    _HOW_TO_GET = "Use read_board or Board.from_frame."

    @staticmethod
    def from_frame(
        frame: pd.DataFrame, *, columns: Mapping[str, str] | None = None, decimal: str | None = None
    ) -> "Board":
        """Make a board from a frame indexed by name. A Boolean frame is taken as it is; others as read_board would.

        >>> pets = pd.DataFrame({"barks": [True, False, False], "flies": [False, False, True]}, ["dog", "cat", "owl"])
        >>> Board.from_frame(pets)
        A board of 3 faces and 2 questions
            barks flies
        dog   yes     -
        cat     -     -
        owl     -   yes
        """
        from halving.reading.frames import read_frame  # here, because the readers build on this module

        return read_frame(frame, columns, decimal)

    def to_frame(self) -> pd.DataFrame:
        """Return the answers as a Boolean frame: names x questions.

        >>> from halving import classic_board
        >>> int(classic_board().to_frame()["hat"].sum())
        5
        """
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
        """What was left out in reading the board, who its twins are, and who lacks a picture that others have."""
        notes = list(self._reading_notes)
        if self.twins:
            groups = listed(f"({listed(group, most=24)})" for group in self.twins)
            notes.append(f"No question separates these faces, so a tree asks for them by name: {groups}.")
        if self._pictures:
            notes += self._missing_pictures()
        return tuple(notes)

    def weighted(self, weights: Mapping[str, object]) -> "Board":
        """Return the board with new weights for some faces. The others keep theirs.

        >>> from halving import classic_board
        >>> weights = classic_board().weighted({"Anita": 5}).weights
        >>> weights["Anita"], weights["Alex"]
        (5, 1)
        """
        if not isinstance(weights, Mapping | pd.Series):
            raise Refusal(f'weights must map names to numbers, such as {{"Anita": 5}}, not a {type(weights).__name__}.')
        changes: dict[str, Weight] = {}
        for name, weight in weights.items():
            face = match_name(name, self.weights, "face named")
            if face in changes:
                raise Refusal(f"{face!r} is given two weights. Give each face one.")
            changes[face] = exact_weight(weight, f"The weight of {name!r}")
        new_weights = [changes.get(name, weight) for name, weight in self.weights.items()]
        return replace(self, _weights=_checked(new_weights))

    def with_pictures(self, source: pictures.FilePath | Mapping[str, pictures.FilePath]) -> "Board":
        """Return the board with pictures: from a folder that has Ada.jpg for Ada, or as {"Ada": "photos/1.jpg"}.

        Only a small square copy of each is kept, with no metadata. Other faces keep any picture that they had.
        """
        files, strays = pictures.find_files(source, self.names)
        copies = {name: pictures.small_copy(file) for name, file in files.items()}
        board = replace(self, _pictures=FrozenDict({**self._pictures, **copies}))
        hint = f" These files are named after no face: {listed(strays, most=5)}." if strays else ""
        announce(note + hint for note in board._missing_pictures())
        return board

    def renamed(self, questions: Mapping[str, str]) -> "Board":
        """Return the board with some questions reworded, as they are to be asked.

        >>> from halving import classic_board
        >>> board = classic_board().renamed({"female": "Is it a woman?"})
        >>> board.after({"Is it a woman?": True, "hat": True}).names
        ('Claire', 'Maria')
        """
        if not isinstance(questions, Mapping):
            example = '{"sex: f": "a woman"}'
            raise Refusal(f"renamed takes each question and its new wording, as in {example}, not {shown(questions)}.")
        changes: dict[str, str] = {}
        for given, wording in questions.items():
            question = match_name(given, self.questions, "question")
            if question in changes:
                raise Refusal(f"{question!r} is given two new wordings. Give each question one.")
            if not isinstance(wording, str) or not wording.replace("?", "").strip():
                raise Refusal(f"The new wording of {question!r} must be some text, not {shown(wording)}.")
            changes[question] = " ".join(wording.split())
        _refuse_clashes(self, changes)

        reworded = tuple(changes.get(question, question) for question in self.questions)
        originals = FrozenDict(zip(reworded, first_wordings(self), strict=True))
        return replace(self, questions=reworded, _first_wordings=originals)

    def without(self, *, faces: str | Iterable[str] | None = (), questions: str | Iterable[str] | None = ()) -> "Board":
        """Return the board less some faces or questions.

        >>> from halving import classic_board
        >>> board = classic_board().without(faces=["Alex", "Anita"], questions="hat")
        >>> len(board.names), len(board.questions)
        (22, 21)
        """
        dropped = {match_name(question, self.questions, "question") for question in _several(questions)}
        return self._part(self._masks.everyone ^ position_of(self, faces), dropped)

    def after(self, answers: Mapping[str, bool]) -> "Board":
        """Return the board of the faces that fit some answers.

        >>> from halving import classic_board
        >>> classic_board().after({"female": True, "hat": False}).names
        ('Anita', 'Anne', 'Susan')
        """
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
        """Return the board of Guess Who squared, where the secret is two different faces.

        >>> from halving import classic_board
        >>> board = classic_board().pairs()
        >>> len(board.names), board.names[0]
        (276, 'Alex & Alfred')
        """
        refuse_weights(self, "pairs")
        wanted = {match_name(kind, PAIR_KINDS, "kind of question") for kind in _several(kinds)}
        if len(self.names) < 2 or not wanted:
            raise Refusal("Two cards need at least two faces and one kind of question.")
        check_size(comb(len(self.names), 2), len(wanted) * len(self.questions), "pairs")

        first, second = np.triu_indices(len(self.names), 1)  # the seats of each pair, in the order of `combinations`
        answers = self._masks.answers().astype(int)
        yeses = answers[first] + answers[second]  # pairs x questions: 0, 1 or 2
        columns = {}
        for index, question in enumerate(self.questions):
            for kind, verdicts in PAIR_KINDS.items():
                if kind in wanted:
                    columns[f"{kind}: {question}"] = np.array(verdicts)[yeses[:, index]]

        names = [f"{one} & {other}" for one, other in combinations(self.names, 2)]
        board = boolean_board(pd.DataFrame(columns, index=names))
        announce(board.notes)
        return board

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
        return replace(
            part,
            _reading_notes=tuple(note for note in self._reading_notes if "has blanks" in note),
            _pictures=FrozenDict((name, self._pictures[name]) for name in part.names if name in self._pictures),
            _first_wordings=self._first_wordings,
        )

    def _missing_pictures(self) -> list[str]:
        """Return a note of the faces that have no picture, if there are any."""
        missing = [name for name in self.names if name not in self._pictures]
        return [f"No picture was found for these faces, which keep their names: {listed(missing)}."] if missing else []

    def __repr__(self) -> str:
        return display.as_text(self)

    def _repr_html_(self) -> str:
        return display.as_html(self)


def _checked(weights: Sequence[Weight]) -> tuple[Weight, ...] | None:
    """Return weights as a Board keeps them."""
    if not any(weights):
        raise Refusal("Every face on this board would have weight 0. Give at least one a weight above zero.")
    return None if set(weights) == {1} else tuple(weights)


def _refuse_clashes(board: Board, changes: Mapping[str, str]) -> None:
    """Refuse a new wording that would be asked just as another question is, or as a face is asked for by name."""
    unchanged = [question for question in board.questions if question not in changes]
    by_name = [f"Is it {name}?" for name in board.names]
    taken = {comparable(asked(question)): question for question in unchanged + by_name}
    for question, wording in changes.items():
        spoken = comparable(asked(wording))
        if spoken in taken:
            raise Refusal(f"{taken[spoken]!r} and {question!r} would both be asked as {asked(wording)!r}. Reword one.")
        taken[spoken] = question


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


def check_labels(labels: Sequence[str], what: str, where: Callable[[int], str]) -> None:
    """Refuse a name or a question that is empty or repeated."""
    seen = set()
    for place, label in enumerate(labels):
        if label in seen or not label.strip():
            raise Refusal(f"{where(place)}: the {what} {label!r} is empty or repeated. Make each {what} differ.")
        seen.add(label)


def boolean_board(frame: pd.DataFrame) -> Board:
    """Make the board that has just this frame's names, questions and answers."""
    names = list(map(str, frame.index))
    questions = list(map(str, frame.columns))
    check_labels(names, "name", lambda j: f"Row {j + 1}")
    check_labels(questions, "question", lambda j: f"Column {j + 1}")
    yes_sets = map(mask_of, frame.to_numpy(bool).T)
    return make_board(names, dict(zip(questions, yes_sets, strict=True)), weights=None)


def masks_of(board: Board) -> Masks:
    """Return a board as the searches see it."""
    return expect(board, Board)._masks


def pictures_of(board: Board) -> Mapping[str, bytes]:
    """Return the reader's picture of each face that has one, as a small square JPEG."""
    return board._pictures


def first_wordings(board: Board) -> list[str]:
    """Return each question as it was before any renaming."""
    return [board._first_wordings.get(question, question) for question in board.questions]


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
