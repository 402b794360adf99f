"""A game as one piece of HTML that holds its data, script and style, and so needs no kernel or network."""

import json
import re
from hashlib import sha256
from importlib.resources import files
from typing import NamedTuple

import ipywidgets as ui

from halving._games.duel import DUEL_SCRIPTS


class Kind(NamedTuple):
    """What one kind of game is made of."""

    title: str
    scripts: list[str]  # they share one scope, and the last defines the function `<kind>Game(root, data)`
    styles: list[str]  # a later one may overrule an earlier


# The bytes of a picture, as in "data:image/jpeg;base64,/9j/4AAQ". They vary with Pillow's build, so no digest has them.
PICTURE = re.compile(r"data:image/jpeg;base64,[\w+/=]+")

GUESSES = ["elements", "search", "steps", "guesses"]
KINDS = {
    "guessing": Kind("Guess my number", [*GUESSES, "typed", "guessing"], ["games", "guesses"]),
    "word": Kind("Guess my word", [*GUESSES, "charts", "word"], ["games", "guesses", "charts"]),
    "number": Kind("Think of a number", ["elements", "answers", "number"], ["games"]),
    "face": Kind("Think of a face", ["elements", "answers", "cards", "tree", "face"], ["games", "cards"]),
    "size": Kind("How many guesses?", ["elements", "typed", "charts", "size"], ["games", "charts"]),
    "opening": Kind("Pick an opening question", ["elements", "tree", "opening"], ["games", "opening"]),
    "duel": Kind("Guess Who against the computer", DUEL_SCRIPTS, ["games", "cards", "duel"]),
}


def source(name: str) -> str:
    """Return the text of a script, a style or a template."""
    return (files(__package__) / name).read_text(encoding="utf-8")


def _style(kind: str) -> str:
    """Return a game's style, narrowed to games of its kind, so that it cannot restyle a neighbour on the page."""
    style = "\n".join(source(f"{name}.css") for name in KINDS[kind].styles)
    return style.replace(".halving-game", f".halving-{kind}")


class Game(ui.VBox):  # type: ignore[misc]
    """Displayed alone, a game is plain HTML, which outlives the kernel. Inside a box it is a widget."""

    _ipython_display_ = None  # ipywidgets 7 would display the widget through this

    def __init__(self, kind: str, data: object) -> None:
        self._kind = kind
        self._template = source("game.html")  # its classes keep MathJax off a reader's names
        self._parts = {
            "data": json.dumps(data, separators=(",", ":")).replace("<", r"\u003c"),  # or a name could end the script
            "script": "\n".join(source(f"{name}.js") for name in KINDS[kind].scripts),
            "style": _style(kind),
        }
        whole = "".join([self._template, *self._parts.values()])
        self._digest = sha256(PICTURE.sub("picture", whole).encode()).hexdigest()[:12]

        # An Output widget runs scripts, and an HTML widget does not.
        display = {"output_type": "display_data", "data": self._repr_mimebundle_(), "metadata": {}}
        super().__init__([ui.Output(outputs=(display,))], layout={"width": "100%"})

    def _html(self, how_to_start: str) -> str:
        """Return the game's HTML. Where scripts do not run, it shows only `how_to_start`."""
        return self._template.format(kind=self._kind, digest=self._digest, how_to_start=how_to_start, **self._parts)

    def page(self) -> str:
        """Return a whole web page that holds the game alone."""
        game = self._html("open this file in a web browser, with JavaScript on")
        return source("page.html").format(title=KINDS[self._kind].title, game=game)

    def _repr_mimebundle_(self, **options: object) -> dict[str, str]:
        return {"text/plain": repr(self), "text/html": self._html("run this notebook in JupyterLab")}

    def __repr__(self) -> str:
        return f"<Game {self._kind} {self._digest}: run this notebook in JupyterLab to play>"
