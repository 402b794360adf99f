"""What each face looks like: the reader's own picture, or else a portrait drawn from the board's answers."""

from base64 import b64encode
from urllib.parse import quote

from halving.guesswho.board import Board, pictures_of
from halving.plots._portraits import has_portraits, looks, portrait_svg

Likeness = bytes | tuple[str, ...]  # a small square JPEG, or the classic questions to which a face answers yes


def likenesses_of(board: Board) -> dict[str, Likeness]:
    """Return the likeness of each face that has one."""
    portraits = dict(zip(board.names, looks(board), strict=True)) if has_portraits(board) else {}
    return {**portraits, **pictures_of(board)}


def picture_uris(board: Board) -> list[str]:
    """Return each face's square likeness as a data URI for a web page, in board order, or "" if it has none."""
    likenesses = likenesses_of(board)
    return [_data_uri(name, likenesses[name]) if name in likenesses else "" for name in board.names]


def _data_uri(name: str, likeness: Likeness) -> str:
    if isinstance(likeness, bytes):
        return "data:image/jpeg;base64," + b64encode(likeness).decode("ascii")
    svg = portrait_svg(name, likeness).replace('"', "'")  # single quotes need no escaping, here or in JSON
    return "data:image/svg+xml," + quote(svg, safe=" '=/:")
