"""Write a game as one file, to send to a friend or to put on a web page."""

import os
from pathlib import Path

import ipywidgets as ui

from halving._checks.arguments import expect
from halving._checks.messages import Refusal
from halving._checks.wording import shown
from halving._games.packing import Game
from halving._writing import write_whole


def save_game(game: ui.VBox, path: str | os.PathLike[str]) -> None:
    """Write a game from `halving.widgets` as one HTML file, which plays offline, alone or in an iframe.

    Missing folders are made. If the save fails, an earlier file of that name stays whole.
    """
    page = expect(game, Game, "Expected one game, such as widgets.face_game(board)").page()
    if not isinstance(path, str | os.PathLike):
        raise Refusal(f"path must be a file's name, such as 'game.html', not {shown(path)}.")
    file = Path(path).expanduser()
    if file.suffix.lower() not in (".html", ".htm"):
        raise Refusal(f"End the name {file.name!r} in .html, so that it opens in a web browser.")
    write_whole(file, page.encode("utf-8"))
