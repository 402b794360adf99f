"""What it takes to put a game on a bare page with no kernel."""

from functools import cache

from halving import widgets

duel_game = cache(widgets.duel_game)
SEEDED = "let seed = 1; Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;"


def html(game):
    return game._repr_mimebundle_()["text/html"]
