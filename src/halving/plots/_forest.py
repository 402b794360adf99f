"""Strategy trees side by side, hanging from their first question on one scale of depth."""

from collections.abc import Mapping
from itertools import accumulate, groupby
from operator import xor
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Circle

from halving._checks.messages import Refusal
from halving.guesswho.classic import classic_board
from halving.guesswho.tree import Tree, expect_trees
from halving.plots._checks import plot
from halving.plots._colours import colours
from halving.plots._distributions import STRATEGY_COLOURS
from halving.plots._lettering import axes_for, blank_page, em, height, room, wrapped, write
from halving.plots._portraits import draw_portrait, looks
from halving.plots._trees import Node, nodes_of

MOST_FACES = 300
MARGIN, GUTTER = 3.4, 0.9  # for the scale of depth, and between trees


def _order(node: Node) -> list[int]:
    """Sort from left to right. Each no-branch is mirrored, so that the deep parts of a tree hang near its middle."""
    return list(accumulate((answer == "n" for answer in node.route), xor))


def _levels(nodes: list[Node]) -> list[tuple[list[Node], Any]]:
    """Return each level's nodes, and their widths in faces."""
    levels = [sorted(level, key=_order) for _, level in groupby(nodes, key=lambda node: len(node.route))]
    return [(level, np.array([0.4 if node.tree.question else 1 for node in level])) for level in levels]


def _spread(nodes: list[Node], left: float, wide: float, size: float) -> None:
    """Put the faces in order across a panel and each fork above its branches, then part any that would overlap."""
    faces = sorted((node for node in nodes if not node.tree.question), key=_order)
    for place, face in enumerate(faces):
        face.x = left + wide * (place + 0.5) / len(faces)
    for level, widths in reversed(_levels(nodes)):
        packed = size * (widths.cumsum() - widths / 2)
        slack = [node.x for node in level] - packed  # nodes overlap wherever this falls from one to the next
        slack = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
        for node, x in zip(level, packed + slack.clip(left, left + wide - size * widths.sum()), strict=True):
            node.x = x
            if node.parent:
                node.parent.x += x / 2


def _curve(fork: Node, node: Node) -> Any:
    """Return a branch that bends between two levels, clear of the faces on both."""
    down = np.linspace(0, 1, 16)
    across = np.sin(np.interp(down, [0.05, 0.85], [0, np.pi / 2])) ** 2
    return np.column_stack([fork.x + (node.x - fork.x) * across, fork.y + (node.y - fork.y) * down])


def _draw(ax: Axes, nodes: list[Node], size: float, paint: Any) -> None:
    features = dict(zip(classic_board().names, looks(classic_board()), strict=True))
    classic = features.keys() >= set(nodes[0].tree.names) and all(
        (node.parent.tree.question in (*features[name], f"Is it {name}?")) == node.route.endswith("y")
        for node in nodes
        if node.parent
        for name in node.tree.names
    )
    lines = [_curve(node.parent, node) for node in nodes if node.parent]
    widths = [em() * (0.04 + 0.5 * node.chance**0.6) for node in nodes[1:]]
    ax.add_collection(LineCollection(lines, colors=paint, linewidths=widths, capstyle="round", zorder=1))
    forks = [node for node in nodes if node.tree.question]
    ax.plot([fork.x for fork in forks], [fork.y for fork in forks], "o", color=paint, markersize=0.3 * size * em())
    for node in nodes:
        if not node.tree.question:
            name, radius = node.tree.names[0], 0.5 * size if classic else min(0.5, 0.4 * size)
            disc = ax.add_artist(Circle((node.x, node.y), radius, color=paint, linewidth=em() / 9, clip_on=False))
            if classic:
                face = draw_portrait(ax, name, features[name], node.x - 0.58 * size, node.y - 0.54 * size, 1.16 * size)
                face.set(clip_on=True, clip_path=disc)
        elif size > 2.4 and len(node.tree.names) > 2:
            ring = {"boxstyle": "round,pad=0.2", "fc": colours().paper, "ec": paint}
            write(ax, node.x, node.y, str(len(node.tree.names)), ha="center", bbox=ring)


@plot
def trees(trees: Mapping[str, Tree], *, ax: Axes | None = None, title: str | None = None, color: Any = None) -> Axes:
    """Draw labelled trees on one scale of depth, each with its mean. Classic faces get portraits, and others dots."""
    if max(len(tree.names) for tree in expect_trees(trees)) > MOST_FACES:
        raise Refusal(f"plots.trees draws at most {MOST_FACES} faces a tree. Use plots.comparison for more.")
    (across, down), forest = room(ax, title), [nodes_of(tree, MOST_FACES) for tree in trees.values()]
    needs = np.array([max(widths.sum() for _, widths in _levels(nodes)) for nodes in forest])
    shares = needs.clip(needs.max() * max(0.45, 17 / across))  # a thin tree still needs room for its heading
    wides = (across - MARGIN - GUTTER * len(trees)) * shares / shares.sum()
    if wides.min() < 6 or down < 10:
        raise Refusal(f"There is no room for {len(trees)} trees side by side. Draw fewer, or use a larger Axes.")
    means = {label: tree.distribution.mean for label, tree in trees.items()}
    stars = ["★ " * (mean == min(means.values()) < max(means.values())) for mean in means.values()]
    headings = [wrapped(f"{star}{label}", wide / 1.15) for star, label, wide in zip(stars, trees, wides, strict=True)]
    size, deepest = min(2.8, *wides / needs), max(len(nodes[-1].route) for nodes in forest)
    top = max(map(height, headings)) + 2.6
    ax = axes_for(ax, title, min(down, top + (deepest + 0.5) * max(2 * size, 2.2)))
    colour, pitch = colours(), (blank_page(ax)[1] - top) / (deepest + 0.5)
    depths, left, size = range(0, deepest + 1, int(np.ceil(1.25 / pitch))), MARGIN, min(size, 0.92 * pitch)
    write(ax, 0, top + deepest * pitch / 2, "questions", rotation=90, color=colour.grey)
    for depth in depths:
        write(ax, MARGIN - 0.4, top + depth * pitch, str(depth), ha="right", color=colour.grey)
    ax.hlines([top + depth * pitch for depth in depths], MARGIN, across, color=colour.rule, linewidth=0.3, zorder=0)
    for label, nodes, heading, wide in zip(trees, forest, headings, wides, strict=True):
        paint, mean = colours(STRATEGY_COLOURS.get(label) if color is None else color), float(means[label])
        for node in nodes:
            node.y = top + len(node.route) * pitch
        _spread(nodes, left, wide, size)
        _draw(ax, nodes, size, paint.accent)
        ax.fill_between([left, left + wide], top, top + mean * pitch, color=paint.tint, linewidth=0, zorder=0)
        ax.plot([left, left + wide], [top + mean * pitch] * 2, "--D", color=colour.ink, zorder=0.5, clip_on=False)
        write(ax, left + wide / 2, top - 2.5, heading, ha="center", va="bottom", weight="bold")
        write(ax, left + wide / 2, top - 1.7, f"◆ mean {mean:.2f}", ha="center")
        left += wide + GUTTER
    return ax
