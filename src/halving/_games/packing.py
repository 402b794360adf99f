"""A game as one piece of HTML that holds its data, script and style, and so needs no kernel or network."""

import json
from hashlib import sha256
from importlib.resources import files

import ipywidgets as ui

from halving._games.duel import DUEL_SCRIPTS

# Each game's scripts, in order. They share one scope, and the last defines the function `<kind>Game(root, data)`.
SCRIPTS = {
    "number": ["elements", "answers", "number"],
    "face": ["elements", "answers", "cards", "tree", "face"],
    "guessing": ["elements", "typed", "search", "steps", "guesses", "guessing"],
    "word": ["elements", "search", "steps", "guesses", "charts", "word"],
    "size": ["elements", "typed", "charts", "size"],
    "opening": ["elements", "tree", "opening"],
    "duel": DUEL_SCRIPTS,
}
# Each game's styles, in order. A later one may overrule an earlier.
STYLES = {
    "number": ["games"],
    "face": ["games", "cards"],
    "guessing": ["games", "guesses"],
    "word": ["games", "guesses", "charts"],
    "size": ["games", "charts"],
    "opening": ["games", "opening"],
    "duel": ["games", "cards", "duel"],
}


def source(name: str) -> str:
    """Return the text of a script, a style or the page."""
    return (files(__package__) / name).read_text(encoding="utf-8")


def _style(kind: str) -> str:
    """Return a game's style, narrowed to games of its kind, so that it cannot restyle a neighbour on the page."""
    style = "\n".join(source(f"{name}.css") for name in STYLES[kind])
    return style.replace(".halving-game", f".halving-{kind}")


class Game(ui.VBox):  # type: ignore[misc]
    """Displayed alone, a game is plain HTML, which outlives the kernel. Inside a box it is a widget."""

    _ipython_display_ = None  # ipywidgets 7 would display the widget through this

    def __init__(self, kind: str, data: object) -> None:
        page = source("game.html")  # its classes keep MathJax off a reader's names, and a game replaces its paragraph
        parts = {
            "data": json.dumps(data, separators=(",", ":")).replace("<", r"\u003c"),  # or a name could end the script
            "script": "\n".join(source(f"{name}.js") for name in SCRIPTS[kind]),
            "style": _style(kind),
        }
        digest = sha256("".join([page, *parts.values()]).encode()).hexdigest()[:12]
        self._bundle = {
            "text/plain": f"<Game {kind} {digest}: run this notebook in JupyterLab to play>",
            "text/html": page.format(kind=kind, digest=digest, **parts),
        }
        # An Output widget runs scripts, and an HTML widget does not.
        output = ui.Output(outputs=({"output_type": "display_data", "data": self._bundle, "metadata": {}},))
        super().__init__([output], layout={"width": "100%"})

    def _repr_mimebundle_(self, **options: object) -> dict[str, str]:
        return dict(self._bundle)

    def __repr__(self) -> str:
        return self._bundle["text/plain"]
