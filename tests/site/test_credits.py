"""A figure is credited with the data that reaches it, and with no other."""

import importlib

import pytest

from support.tutorial import ROOT


@pytest.mark.parametrize(
    "code, expected",
    [
        ("x = 12", set()),
        ("x = len(board.names) + len(words)", {"board", "counts"}),
        ("def size(): return len(words)\nx = size()", {"counts"}),
        ("def size(words): return len(words)\nx = size([])", set()),
        ("x = [len(words) for words in ['a']]", set()),
        ("x = {}\nfor word in words: x[word] = 1", {"counts"}),
        ("x = []\nx.append(board)", {"board"}),
        ("x = board\nif mine: x = 12", {"board"}),
        ("x = board\nx = 12", set()),
        ("x = wordle.advise({})", {"scowl"}),
    ],
)
def test_data_follows_the_names(monkeypatch, code, expected):
    monkeypatch.syspath_prepend(ROOT / "docs/website")
    cells = [
        "board = halving.classic_board()\nwords = halving.english_words()",
        code,
        'halving.show(plot(x), "it", "")',
    ]
    assert importlib.import_module("credits").data_by_figure(cells) == {"it": expected}
