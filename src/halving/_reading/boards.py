"""From a board's file or columns to its named faces, their questions and their weights."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from halving._checks.messages import Refusal, listed
from halving._checks.names import comparable, match_name
from halving._checks.numbers import Weight
from halving._guesswho.board import MOST_FACES, Board, check_size, make_board
from halving._reading import layout
from halving._reading.cells import with_name
from halving._reading.columns import Column, declared_kinds
from halving._reading.files import PathLike, check_flags, naming_the_file, read_grid
from halving._reading.names import check_faces, check_names, guess_names, refuse_totals_row
from halving._reading.numbers import read_weights
from halving._reading.questions import Meaning, refuse_many, understand


def with_kinds(columns: Sequence[Column], declared: Mapping[str, str] | None) -> list[Column]:
    """Give the columns the kinds that the reader declared, and refuse a repeated header unless it is skipped."""
    kinds = declared_kinds([column.header or column.place for column in columns], declared)
    first: dict[str, Column] = {}
    for column, kind in zip(columns, kinds, strict=True):
        earlier = first.setdefault(comparable(column.header), column)
        if column.header and earlier is not column and kind != "skip":
            raise Refusal(f"{column.header!r} is repeated, in {earlier.place} and {column.place}. Rename one.")
    return [replace(column, kind=kind) if kind else column for column, kind in zip(columns, kinds, strict=True)]


def weights_in(columns: Sequence[Column]) -> tuple[Weight, ...] | None:
    """Return the numbers of the column that was declared "weight", if there is one."""
    for column in columns:
        if column.kind == "weight":
            return tuple(read_weights(column.cells, column.where, "weight", continental=column.continental))
    return None


def board_from_columns(names: Column, columns: Sequence[Column], remedy: str = "", notes: Sequence[str] = ()) -> Board:
    """Turn every column but the names into questions. `remedy` says how to choose other names."""
    places = list(map(with_name, columns[0].face_places if columns else (), names.cells))
    others = [replace(column, face_places=places) for column in columns if column is not names]
    check_names(names, remedy)
    refuse_totals_row(names, others)
    questions: dict[str, int] = {}
    readings, notes = [(names.label, "the names")], (*notes, *check_faces(names, others))
    declared = {"skip": Meaning("left out, as asked"), "weight": Meaning("the weights")}
    for column in others:
        meaning = declared.get(column.kind or "") or understand(column)
        for question, mask in meaning.questions:
            if question in questions:
                raise Refusal(f"Two attributes make the question {question!r}. Rename the {column.title}.")
            questions[question] = mask
        refuse_many(column, len(questions))
        readings.append((column.label, meaning.summary))
        notes = (*notes, *meaning.notes)
    return make_board(names.cells, questions, weights_in(others), _readings=tuple(readings), _reading_notes=notes)


def _choose_names(columns: Sequence[Column], name_column: str | None, line: str) -> Column:
    if name_column is None:
        if names := guess_names(columns):
            return names
        raise Refusal(f'No {line} holds the names. Add one headed "name", or choose one with name_column=.')
    labels = [column.header or column.place for column in columns]
    names = columns[labels.index(match_name(name_column, labels, line))]
    if names.kind:
        raise Refusal(f"{name_column!r} cannot be both the names and {names.kind!r}. Take it out of columns=.")
    return names


def read_board(
    path: PathLike,
    *,
    name_column: str | None = None,
    transpose: bool | None = None,
    header: bool | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    columns: Mapping[str, str] | None = None,
) -> Board:
    """Read a board from CSV, TSV, xlsx or a JSON list of records: a row per face and a column per attribute.

    Display the board to see how each column was understood. To overrule that, map its header to "category",
    "number", "skip" or "weight", as in columns={"hair": "category"}.

    Left out, `transpose` and `header` assume the usual layout and refuse a file that looks otherwise. With
    header=False the columns are called "column 1", "column 2" and so on.
    """
    check_flags(transpose=transpose, header=header)
    headed, line = header is not False, "row" if transpose else "column"
    with naming_the_file(path) as file:
        grid = read_grid(file, sheet, encoding, most_rows=MOST_FACES, words=False)
        if grid.records and not headed:
            raise Refusal("A JSON record's keys are its header. Leave out header=False.")
        titles = 0 if grid.records else layout.count_titles(grid.rows, header=headed, transpose=bool(transpose))
        found = layout.to_columns(grid, titles, header=headed, transpose=bool(transpose))
        check_size(len(found[0].cells), 0)
        if len(found) == 1 and len(found[0].cells) > 1:
            remedy = "A board needs names and attributes, separated by commas, semicolons or tabs"
            raise Refusal(f"There is only one {line}, {found[0].header!r}. {remedy}.")
        if headed and not grid.records:
            if transpose:
                layout.refuse_two_label_columns(layout.to_columns(grid, titles, header=True, transpose=False))
            elif transpose is None:
                layout.refuse_transposed(found)
            if header is None:
                layout.refuse_missing_header(found)
        found = with_kinds(found, columns)
        names, notes = _choose_names(found, name_column, line), list(grid.notes)
        if titles:
            notes.append(f"Skipped above the table: {listed(repr(row.text) for row in grid.rows[:titles])}.")
        if name_column is None and names.holds_timestamps():
            notes.append(f"The timestamps in {names.label!r} are the names. Choose others with name_column=.")
        return board_from_columns(names, found, f" If another {line} has the names, pass name_column=.", notes)
