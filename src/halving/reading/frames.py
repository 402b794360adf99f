"""From a pandas frame to a board."""

from collections.abc import Mapping

import pandas as pd

from halving._checks.messages import Refusal, announce
from halving.guesswho.board import Board, boolean_board, check_size
from halving.reading.cells import Reading, cell_text
from halving.reading.columns import Column, declare_kinds, find_names
from halving.reading.table import board_from_table


def _is_boolean(frame: pd.DataFrame) -> bool:
    """Tell whether a frame is all True and False, and so needs no interpreting."""
    return all(map(pd.api.types.is_bool_dtype, frame.dtypes)) and not frame.isna().any(axis=None)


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


def read_frame(frame: pd.DataFrame, columns: Mapping[str, str] | None, decimal: str | None) -> Board:
    """Make the board of a frame, for Board.from_frame."""
    if not isinstance(frame, pd.DataFrame) or frame.index.nlevels > 1 or frame.columns.nlevels > 1:
        raise Refusal("from_frame takes a DataFrame with one level of labels. read_board reads a file.")
    check_size(len(frame), 0)
    with Reading(columns=columns, decimal=decimal) as reading:
        as_it_is = columns is None and _is_boolean(frame)
        board = boolean_board(frame) if as_it_is else board_from_table(*_table_of(frame, columns), reading)
    announce(board.notes)
    return board
