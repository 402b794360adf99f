"""Figures. Each function takes `ax=` and returns the Axes that it drew on, or with `animate=True` an animation."""

from halving.plots._boards import board
from halving.plots._cards import face_cards, play_sheet, strategy_card
from halving.plots._comparison import comparison
from halving.plots._distributions import ecdf, histogram
from halving.plots._forest import trees
from halving.plots._game import game
from halving.plots._ranking import ranking
from halving.plots._search import search
from halving.plots._sizes import subplots
from halving.plots._style import use_style
from halving.plots._trees import tree

__all__ = [
    "board",
    "comparison",
    "ecdf",
    "face_cards",
    "game",
    "histogram",
    "play_sheet",
    "ranking",
    "search",
    "strategy_card",
    "subplots",
    "tree",
    "trees",
    "use_style",
]
