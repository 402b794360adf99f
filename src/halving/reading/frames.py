"""From a pandas frame to a board."""

from collections.abc import Mapping

import pandas as pd

from halving._checks.messages import Refusal, announce
from halving.guesswho.board import Board, boolean_board, check_size
from halving.reading.cells import cell_text
from halving.reading.columns import DIGIT, Column
from halving.reading.doubts import Reading, read_or_refuse
from halving.reading.kinds import declare_kinds
from halving.reading.table import board_from_table, could_be_names, headed_as_names


def _is_boolean(frame: pd.DataFrame) -> bool:
    """Tell whether a frame is all True and False, and so needs no interpreting."""
    return all(map(pd.api.types.is_bool_dtype, frame.dtypes)) and not frame.isna().any(axis=None)


def _columns(frame: pd.DataFrame, rows: list[str]) -> list[Column]:
    """Return a frame's columns. Numbers of the dtype "category" are codes."""
    table = []
    for place, (header, series) in enumerate(frame.items(), 1):
        column = Column(cell_text(header), list(map(cell_text, series.tolist())), f"column {place}", rows)
        if series.dtype == "category" and column.is_numeric and len(column.tally) > 2:
            column.kind = "category"
        table.append(column)
    return table


def _names(frame: pd.DataFrame, table: list[Column], rows: list[str]) -> Column:
    """Return the names, which are the index. An index of row numbers gives way to a column of names."""
    index = Column("", list(map(cell_text, frame.index)), "the index", rows)
    if not pd.api.types.is_integer_dtype(frame.index):
        return index
    texts = [column for column in table if could_be_names(column) and not column.is_numeric]
    return headed_as_names(table) or min(texts, key=lambda column: column.mostly(DIGIT), default=index)


def _read_frame(frame: pd.DataFrame, reading: Reading) -> Board:
    if "columns" not in reading.options and _is_boolean(frame):
        return boolean_board(frame)
    rows = [f"Row {name!r}" for name in frame.index.tolist()]
    table = _columns(frame, rows)
    declare_kinds(table, reading)
    if _is_boolean(frame.loc[:, [column.kind not in ("skip", "weight") for column in table]]):
        for column in table:
            column.label = column.header  # Boolean questions keep their capitals
    return board_from_table(_names(frame, table, rows), table, reading)


def read_frame(frame: pd.DataFrame, columns: Mapping[str, str] | None, decimal: str | None) -> Board:
    """Make the board of a frame, for Board.from_frame."""
    if not isinstance(frame, pd.DataFrame) or frame.index.nlevels > 1 or frame.columns.nlevels > 1:
        raise Refusal("from_frame takes a DataFrame with one level of labels. read_board reads a file.")
    check_size(len(frame), 0)
    board = read_or_refuse(lambda reading: _read_frame(frame, reading), "", {"columns": columns, "decimal": decimal})
    announce(board.notes)
    return board
