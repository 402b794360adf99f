"""From a DataFrame to a board."""

from collections.abc import Mapping
from dataclasses import replace

import pandas as pd

from halving._checks.messages import Refusal
from halving._guesswho.board import Board, boolean_board, check_size, is_boolean
from halving._reading.boards import board_from_columns, weights_in, with_kinds
from halving._reading.cells import cell_text
from halving._reading.columns import Column, declared_kinds
from halving._reading.names import guess_names


def _to_columns(frame: pd.DataFrame) -> list[Column]:
    rows = [f"Row {name!r}" for name in frame.index.tolist()]
    columns = []
    for j, (header, series) in enumerate(frame.items(), 1):
        cells = list(map(cell_text, series.tolist()))
        columns.append(Column(cell_text(header), cells, f"column {j}", rows, categorical=series.dtype == "category"))
    return columns


def read_frame(frame: pd.DataFrame, columns: Mapping[str, str] | None) -> Board:
    """Understand a frame whose index holds the names. A bare index of row numbers gives way to a column of names."""
    if not isinstance(frame, pd.DataFrame):
        raise Refusal(f"from_frame takes a pandas DataFrame, not a {type(frame).__name__}. read_board reads a file.")
    if frame.index.nlevels > 1 or frame.columns.nlevels > 1:
        raise Refusal("The frame has several levels of labels. Give it one index of names and one row of headers.")
    kinds = declared_kinds([cell_text(header) or f"column {j}" for j, header in enumerate(frame, 1)], columns)
    asked = frame.loc[:, [kind not in ("skip", "weight") for kind in kinds]]
    check_size(len(asked), len(asked.columns) - 1)
    if is_boolean(asked) and not {"category", "number"} & set(kinds):
        weights = _to_columns(frame.loc[:, [kind == "weight" for kind in kinds]])
        return boolean_board(asked, weights_in([replace(column, kind="weight") for column in weights]))
    found = with_kinds(_to_columns(frame), columns)
    candidates = [column for column in found if not column.holds_timestamps()]
    names = guess_names(candidates) if pd.api.types.is_integer_dtype(frame.index) else None
    rows = [f"Row {number}" for number in range(1, len(frame) + 1)]
    return board_from_columns(names or Column("", list(map(cell_text, frame.index)), "the index", rows), found)
