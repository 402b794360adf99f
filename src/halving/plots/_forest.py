"""Strategy trees side by side, hanging from their first question on one scale of depth."""

import math
from collections.abc import Mapping
from itertools import accumulate, groupby
from operator import xor
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Circle
from numpy.typing import NDArray

from halving._checks.messages import Refusal
from halving.guesswho.board import first_wordings, pictures_of
from halving.guesswho.classic import classic_board
from halving.guesswho.tree import Tree, board_of, expect_trees
from halving.plots._checks import plot
from halving.plots._colours import STRATEGY_COLOURS, Colours, colours
from halving.plots._lettering import BOLDER, LINE, axes_for, blank_page, em, height, room, width, wrapped, write
from halving.plots._likenesses import Likeness, draw_likeness, likenesses_of
from halving.plots._portraits import looks
from halving.plots._trees import Node, nodes_of

MOST_FACES = 300
MARGIN = 3.4  # for the scale of depth
GUTTER = 0.9  # between trees
LARGEST = 2.8  # the size of a face
LARGEST_PHOTO = 4.5  # more, since a photograph is harder to make out than a cartoon
WIDEST_TAG = 8
FORK = 0.4  # the width of a fork, beside that of a face


def _order(node: Node) -> list[int]:
    """Sort from left to right. Each no-branch is mirrored, so that the deep parts of a tree hang near its middle."""
    return list(accumulate((answer == "n" for answer in node.route), xor))


def _levels(nodes: list[Node]) -> list[list[Node]]:
    """Return each level's nodes, from left to right."""
    return [sorted(level, key=_order) for _, level in groupby(nodes, key=lambda node: len(node.route))]


def _widths(level: list[Node], size: float) -> NDArray[np.float64]:
    """Return the width of each node, in faces of this size."""
    return np.array([FORK if node.tree.question else max(1.0, _tag_width(node) / size) for node in level])


def _tag_width(node: Node) -> float:
    return width(node.tag) + 0.8 if node.tag else 0


def _apart(level: list[Node], widths: NDArray[np.float64], left: float, wide: float, size: float) -> Any:
    """Return places for a level's nodes that are near their present ones, and keep them apart and in the panel."""
    packed = size * (widths.cumsum() - widths / 2)  # their middles, if all were pushed to the left
    slack = [node.x for node in level] - packed  # nodes overlap wherever this falls from one to the next
    pushed_right = np.maximum.accumulate(slack)
    pushed_left = np.minimum.accumulate(slack[::-1])[::-1]
    slack = (pushed_right + pushed_left) / 2
    return packed + slack.clip(left, left + wide - size * widths.sum())


def _spread(nodes: list[Node], left: float, wide: float, size: float) -> None:
    """Put the faces in order across a panel and each fork above its branches, then part any that would overlap."""
    faces = sorted((node for node in nodes if not node.tree.question), key=_order)
    for place, face in enumerate(faces):
        face.x = left + wide * (place + 0.5) / len(faces)
    for level in reversed(_levels(nodes)):
        for node, x in zip(level, _apart(level, _widths(level, size), left, wide, size), strict=True):
            node.x = x
            if node.parent:
                node.parent.x += x / 2  # so a fork ends up midway between its two branches


def _curve(fork: Node, node: Node) -> Any:
    """Return a branch that bends between two levels, clear of the faces on both."""
    down = np.linspace(0, 1, 16)
    across = np.sin(np.interp(down, [0.05, 0.85], [0, np.pi / 2])) ** 2
    return np.column_stack([fork.x + (node.x - fork.x) * across, fork.y + (node.y - fork.y) * down])


def _classic_looks(nodes: list[Node]) -> Mapping[str, Likeness]:
    """Return the classic faces' looks, if a tree has only those faces and they answer as their portraits do."""
    features = dict(zip(classic_board().names, looks(classic_board()), strict=True))
    if not features.keys() >= set(nodes[0].tree.names):
        return {}
    board = board_of(nodes[0].tree)
    originals = dict(zip(board.questions, first_wordings(board), strict=True)) if board else {}
    for node in nodes:
        if node.parent and (question := node.parent.tree.question):
            original = originals.get(question, question)
            answers = {original in (*features[name], f"Is it {name}?") for name in node.tree.names}
            if answers != {node.route.endswith("y")}:
                return {}
    return features


def _has_own_pictures(tree: Tree) -> bool:
    board = board_of(tree)
    return board is not None and bool(pictures_of(board))


def _dressed(tree: Tree) -> list[Node]:
    """Return a tree's nodes, with each face's likeness. Among the reader's pictures, a face with none gets a tag."""
    nodes = nodes_of(tree, MOST_FACES)
    board = board_of(tree)
    likenesses = likenesses_of(board) if board and _has_own_pictures(tree) else _classic_looks(nodes)
    for node in nodes:
        if not node.tree.question:
            (name,) = node.tree.names
            node.likeness = likenesses.get(name)
            if likenesses and node.likeness is None:
                node.tag = wrapped(name, WIDEST_TAG)
    return nodes


def _draw_face(ax: Axes, node: Node, size: float, paint: str) -> None:
    """Draw a likeness in a disc, or else a dot."""
    radius = min(0.5, 0.4 * size) if node.likeness is None else 0.5 * size
    disc = Circle((node.x, node.y), radius, color=paint, linewidth=em() / 9, clip_on=False)
    ax.add_artist(disc)
    if node.likeness is None:
        return
    if isinstance(node.likeness, bytes):
        left, top, side = node.x - radius, node.y - radius, size
    else:  # a portrait has a wide backdrop, so we close in on the head
        left, top, side = node.x - 0.58 * size, node.y - 0.54 * size, 1.16 * size
    face = draw_likeness(ax, node.tree.names[0], node.likeness, left, top, side)
    face.set(clip_on=True, clip_path=disc)


def _draw_tree(ax: Axes, nodes: list[Node], size: float, colour: Colours) -> None:
    """Draw the branches, thicker where they are likelier, and then the forks and the faces."""
    lines = [_curve(node.parent, node) for node in nodes if node.parent]
    widths = [em() * (0.04 + 0.5 * node.chance**0.6) for node in nodes if node.parent]
    ax.add_collection(LineCollection(lines, colors=colour.accent, linewidths=widths, capstyle="round", zorder=1))

    forks = [node for node in nodes if node.tree.question]
    xs = [fork.x for fork in forks]
    ys = [fork.y for fork in forks]
    ax.plot(xs, ys, "o", color=colour.accent, markersize=0.3 * min(size, LARGEST) * em())

    ring = {"boxstyle": "round,pad=0.2", "fc": colour.paper, "ec": colour.accent}
    has_room_for_counts = size > 2.4
    for node in nodes:
        faces = len(node.tree.names)
        if node.tag:
            write(ax, node.x, node.y, node.tag, ha="center", bbox=ring)
        elif faces == 1:
            _draw_face(ax, node, size, colour.accent)
        elif faces > 2 and has_room_for_counts:
            write(ax, node.x, node.y, str(faces), ha="center", bbox=ring)


def _draw_scale(ax: Axes, deepest: int, top: float, pitch: float, across: float) -> None:
    """Number the depths down the left side, as many of them as fit, and rule a line across for each."""
    colour = colours()
    depths = range(0, deepest + 1, math.ceil(LINE / pitch))
    write(ax, 0, top + deepest * pitch / 2, "questions", rotation=90, color=colour.grey)
    for depth in depths:
        write(ax, MARGIN - 0.4, top + depth * pitch, str(depth), ha="right", color=colour.grey)
    ax.hlines([top + depth * pitch for depth in depths], MARGIN, across, color=colour.rule, linewidth=0.3, zorder=0)


def _draw_mean(ax: Axes, sides: list[float], top: float, level: float, colour: Colours) -> None:
    """Tint a panel from its top down to the level of the mean."""
    ax.fill_between(sides, top, level, color=colour.tint, linewidth=0, zorder=0)
    ax.plot(sides, [level, level], "--D", color=colour.ink, zorder=0.5, clip_on=False)


def _panels(forest: list[list[Node]], across: float, size: float) -> tuple[NDArray[np.float64], float]:
    """Share the page's width by each tree's widest level. Return the widths, and the size, up to `size`, that fits."""
    needs = np.array([max(_widths(level, size).sum() for level in _levels(nodes)) for nodes in forest])
    shares = needs.clip(needs.max() * max(0.45, 17 / across))  # a thin tree still needs room for its heading
    wides = (across - MARGIN - GUTTER * len(forest)) * shares / shares.sum()
    return wides, min(size, *wides / needs)


def _fit(forest: list[list[Node]], across: float, largest: float) -> tuple[NDArray[np.float64], float]:
    """Return the panels' widths and the faces' size. Tags cannot shrink, so if they crowd out the faces, they go."""
    tagged = [node for nodes in forest for node in nodes if node.tag]
    size = largest
    while tagged and size >= LINE:
        wides, fitting = _panels(forest, across, size)
        if fitting == size:
            return wides, size
        size -= 0.1
    for node in tagged:
        node.tag = ""
    return _panels(forest, across, largest)


def _headings(trees: Mapping[str, Tree], wides: NDArray[np.float64]) -> list[str]:
    """Return the trees' labels, wrapped to their panels. The least mean gets a star, unless all tie."""
    means = [tree.distribution.mean for tree in trees.values()]
    headings = []
    for label, mean, wide in zip(trees, means, wides, strict=True):
        wins = mean == min(means) < max(means)
        headings.append(wrapped(f"★ {label}" if wins else label, wide / BOLDER))
    return headings


@plot
def trees(trees: Mapping[str, Tree], *, ax: Axes | None = None, title: str | None = None, color: Any = None) -> Axes:
    """Draw labelled trees on one scale of depth, each with its mean. Faces are pictures, or else dots."""
    if max(len(tree.names) for tree in expect_trees(trees)) > MOST_FACES:
        raise Refusal(f"plots.trees draws at most {MOST_FACES} faces a tree. Use plots.comparison for more.")
    forest = [_dressed(tree) for tree in trees.values()]
    deepest = max(len(nodes[-1].route) for nodes in forest)

    across, down = room(ax, title)
    largest = LARGEST_PHOTO if any(map(_has_own_pictures, trees.values())) else LARGEST
    wides, size = _fit(forest, across, largest)
    if wides.min() < 6 or down < 10:
        raise Refusal(f"There is no room for {len(trees)} trees side by side. Draw fewer, or use a larger Axes.")
    headings = _headings(trees, wides)
    top = max(map(height, headings)) + 2.6

    ax = axes_for(ax, title, min(down, top + (deepest + 0.5) * max(2 * size, 2.2)))
    _, page_height = blank_page(ax)
    pitch = (page_height - top) / (deepest + 0.5)  # from one level to the next
    size = min(size, 0.92 * pitch)
    _draw_scale(ax, deepest, top, pitch, across)

    left = MARGIN
    for label, nodes, heading, wide in zip(trees, forest, headings, wides, strict=True):
        colour = colours(STRATEGY_COLOURS.get(label) if color is None else color)
        mean = float(trees[label].distribution.mean)
        for node in nodes:
            node.y = top + len(node.route) * pitch
        _spread(nodes, left, wide, size)
        _draw_tree(ax, nodes, size, colour)
        _draw_mean(ax, [left, left + wide], top, top + mean * pitch, colour)
        write(ax, left + wide / 2, top - 2.5, heading, ha="center", va="bottom", weight="bold")
        write(ax, left + wide / 2, top - 1.7, f"◆ mean {mean:.2f}", ha="center")
        left += wide + GUTTER
    return ax
