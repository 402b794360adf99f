"""Show a figure in a notebook, and write it to files."""

import io
import os
import pickle
import re
from base64 import b64encode
from html import escape
from pathlib import Path
from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.animation import Animation
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from halving._checks.arguments import expect, expect_flag
from halving._checks.messages import Refusal, announce
from halving._checks.names import match_name
from halving._checks.numbers import expect_number
from halving._checks.wording import shown
from halving._text import is_number
from halving.plots._colours import opaque
from halving.plots._digest import digest
from halving.plots._fonts import check_fonts
from halving.plots._sizes import COLUMN_WIDTH, TEXT_WIDTH, bring_to_style

# `halving figures` sets these for the notebooks that it runs.
FOLDER_VARIABLE, FORMATS_VARIABLE = "HALVING_FIGURES", "HALVING_FORMATS"

# Dates and version numbers are left out, so that two runs give the same bytes.
FORMATS: dict[str, dict[str, Any]] = {
    "svg": {"Date": None, "Creator": None},
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
    "png": {"Software": None},
}
SCREEN_WIDTH = 700  # pixels, for a figure of the text width or more
_SHOWN: dict[str, Figure] = {}  # the latest figure of each name


def as_figure(figure: object) -> Figure:
    """Return a Figure as it is, or the Figure of an Axes."""
    whole = figure.get_figure(root=True) if isinstance(figure, Axes) else figure
    return expect(whole, Figure, "Expected a matplotlib Figure or Axes")


def _meant(figure: object) -> Figure:
    """Return the figure that has a name, or that a variable holds."""
    if isinstance(figure, str):
        if not _SHOWN:
            raise Refusal(f"No figure has been shown yet. Run the cell that draws {figure!r}, and then this one.")
        return _SHOWN[match_name(figure, _SHOWN, "figure shown so far as")]
    for name, other in _SHOWN.items():
        if other is as_figure(figure) and len(_SHOWN) > 1:  # a notebook uses one variable for all of its figures
            announce([f"Saving the figure {name!r}. If you meant another, copy the line that is shown under it."])
    return as_figure(figure)


def render(figure: Figure, suffix: str, *, dpi: float = 300, transparent: bool = False) -> bytes:
    """Return a figure's file, at exactly its own size. The figure's label becomes the file's title."""
    file = io.BytesIO()
    title = " ".join(re.sub(r"[\x00-\x1f]", " ", str(figure.get_label())).split())  # XML has no control characters
    metadata = FORMATS[suffix] | ({"Title": title} if title else {})
    background = "none" if transparent else opaque(figure.get_facecolor())
    with mpl.rc_context({"svg.hashsalt": "halving", "pdf.fonttype": 42, "savefig.bbox": "standard"}):
        figure.savefig(file, format=suffix, dpi=dpi, metadata=metadata, facecolor=background, transparent=transparent)
    return file.getvalue()


def save_figure(
    figure: str | Figure | Axes | Animation,
    path: str | os.PathLike[str],
    *,
    dpi: float | None = None,
    transparent: bool = False,
) -> None:
    """Write a figure as .svg, .pdf or .png (300 dpi), or an animation as .gif (100 dpi). Missing folders are made.

    `figure` may be the name that `show` gave it. Its background is kept, and made opaque, unless `transparent`.
    """
    if not isinstance(path, str | os.PathLike):
        raise Refusal(f"path must be a file's name, such as 'figure.pdf', not {shown(path)}.")
    file, moving = Path(path).expanduser(), isinstance(figure, Animation)
    if (suffix := file.suffix.lower()[1:]) not in (["gif"] if moving else FORMATS):
        raise Refusal(f"End the name {file.name!r} in .svg, .pdf or .png for a figure, or in .gif for an animation.")
    dpi = (100 if moving else 300) if dpi is None else expect_number(dpi, "dpi", 10, 1200)
    if expect_flag(transparent, "transparent") and moving:
        raise Refusal("A GIF keeps its background. Leave out transparent=True.")
    still = b"" if moving else render(_meant(figure), suffix, dpi=dpi, transparent=transparent)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(figure, Animation):
            figure.save(file, writer="pillow", dpi=dpi)
        else:
            file.write_bytes(still)
    except OSError as error:
        raise Refusal(f"Cannot write {file}: {error.strerror}.") from None


def _csv(data: pd.DataFrame, digits: int) -> str:
    def plain(cell: object) -> object:
        """A leading apostrophe stops a spreadsheet from running text such as =1+1."""
        runs = isinstance(cell, str) and re.match(r"\s*[=+\-@]|[\t\r]", cell) and not is_number(cell)
        return f"'{cell}" if runs else f"{cell:.{digits}g}" if isinstance(cell, float) and cell == cell else cell

    numbered = isinstance(data.index, pd.RangeIndex) and data.index.name is None
    table = data.astype(object).reset_index(drop=numbered, allow_duplicates=True).astype(object)
    return str(table.map(plain).rename(columns=plain).to_csv(index=False, lineterminator="\n"))


def _export(figure: Figure, name: str, alt: str, caption: str, fingerprint: str, data: pd.DataFrame | None) -> None:
    """Leave a figure's files and details in the next numbered record, for `halving figures` to gather."""
    figure.set_dpi(300)
    if figure.axes and (engine := figure.get_layout_engine()):  # laying out is slow, so do it once for all formats
        engine.execute(figure)
    with mpl.rc_context({"figure.constrained_layout.use": False, "figure.autolayout": False}):
        figure.set_layout_engine(None)
        files = {f"{name}.{kind}": render(figure, kind) for kind in FORMATS if kind in os.environ[FORMATS_VARIABLE]}
    if data is not None:
        files[f"{name}.csv"] = _csv(data, 12).encode("utf-8")
    wide = bool(mpl.rcParams["figure.figsize"][0] == COLUMN_WIDTH < figure.get_figwidth())
    details, folder = {"caption": caption, "alt": alt, "digest": fingerprint, "wide": wide}, os.environ[FOLDER_VARIABLE]
    Path(folder, f"{len(os.listdir(folder)):09}").write_bytes(pickle.dumps((name, details, files)))


def _display(figure: Figure, name: str, caption: str, alt: str, fingerprint: str) -> None:
    from IPython.display import display  # only notebooks need it

    inches = max(figure.get_figwidth(), TEXT_WIDTH)
    png = b64encode(render(figure, "png", dpi=1000 / inches)).decode("ascii")  # more pixels than shown, to stay sharp
    pixels = round(SCREEN_WIDTH * figure.get_figwidth() / inches)
    # JupyterLab and nbconvert give an image/png output no alt text, so the same picture also goes as HTML.
    image = f'<img alt="{escape(alt)}" width="{pixels}" style="max-width: 100%" src="data:image/png;base64,{png}">'
    picture = {"image/png": png, "text/html": image, "text/plain": f"<Figure {name} {fingerprint}>"}
    display(picture, raw=True, metadata={"image/png": {"width": pixels, "alt": alt}})
    advice = f'To save it: <code>halving.save_figure("{name}", "{name}.pdf")</code>'
    words = f"<em>{escape(caption)}</em><br><small>{advice}</small>"
    display({"text/html": f'<p class="tex2jax_ignore mathjax_ignore">{words}</p>', "text/plain": caption}, raw=True)


def show(
    figure: Figure | Axes,
    name: str,
    caption: str,
    *,
    data: pd.DataFrame | pd.Series | None = None,
    alt: str | None = None,
) -> None:
    """Display a figure with its caption. `halving figures` also writes it as `name`, with `data` as a CSV.

    `alt` describes the picture to a reader who cannot see it. The default is the caption.
    """
    figure, alt = as_figure(figure), caption if alt is None else alt
    if not isinstance(name, str) or not re.fullmatch(r"\w[\w-]*", name):
        raise Refusal(f"A figure's name becomes its file's name, so use letters, digits, - and _, not {name!r}.")
    if not isinstance(caption, str) or not isinstance(alt, str):
        raise Refusal(f"caption and alt must be text, not {shown(caption)} and {shown(alt)}.")
    try:
        table = None if data is None else pd.DataFrame(data)
    except (TypeError, ValueError):
        raise Refusal(f"data must be a table, such as a DataFrame, not this {type(data).__name__}.") from None
    bring_to_style(figure)
    figure.set_label(alt)
    check_fonts(figure)
    fingerprint = digest(figure, caption, alt, "" if table is None else _csv(table, 6))
    if os.environ.get(FOLDER_VARIABLE):
        _export(figure, name, alt, caption, fingerprint, table)
    else:  # nobody sees the outputs of a notebook that is being exported
        _display(figure, name, caption, alt, fingerprint)
    _SHOWN[name] = figure
    plt.close(figure)
