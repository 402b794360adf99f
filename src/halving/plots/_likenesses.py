"""What each face looks like: the reader's own picture, or else a portrait drawn from the board's answers."""

import io
from base64 import b64encode
from urllib.parse import quote

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.image import AxesImage
from matplotlib.patches import FancyBboxPatch
from matplotlib.transforms import Affine2D
from PIL import Image

from halving.guesswho.board import Board, pictures_of
from halving.plots._portraits import draw_portrait, has_portraits, looks, portrait_svg

PICTURE_LABEL = "_picture"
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


def draw_likeness(
    ax: Axes, name: str, likeness: Likeness, left: float, top: float, size: float, *, squeeze: Affine2D | None = None
) -> Artist:
    """Draw a face in a square with round corners on a `blank_page`, and then move or flatten it by `squeeze`."""
    to_screen = ax.transData if squeeze is None else squeeze + ax.transData
    if not isinstance(likeness, bytes):
        portrait = draw_portrait(ax, name, likeness, left, top, size)
        portrait.set_transform(to_screen)
        return portrait

    picture = AxesImage(ax, origin="upper", interpolation="hanning", label=PICTURE_LABEL, zorder=1.5, in_layout=False)
    picture.set_data(np.asarray(Image.open(io.BytesIO(likeness))))
    picture.set_transform(to_screen)
    picture.set_extent((left, left + size, top + size, top))
    corners = f"round,pad=0,rounding_size={0.08 * size}"
    picture.set_clip_path(FancyBboxPatch((left, top), size, size, corners, transform=to_screen))
    return ax.add_image(picture)
