"""Strategy trees, drawn from left to right.

Each face has a row, and each question lies between the last row of its yes-branch and the first row of its
no-branch. No other question shares that gap, so a label may be much wider than the step between two levels.
"""

import math
from dataclasses import dataclass

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from halving._checks.names import asked
from halving._checks.numbers import expect_integer
from halving._guesswho.tree import Tree, expect_tree, walk
from halving.plots._labels import fit, line_count, with_fonts
from halving.plots._lettering import LINE, TALL, ask_for_height, blank_page, new_axes, room, width, write
from halving.plots._style import colours, mix

HEADING = 1.4


@dataclass(frozen=True)
class _Spacing:
    least: float  # row height
    wished: float
    indent: float  # from a fork to its question
    step: float  # the least distance between two levels


# With roomy rows a question sits on its fork. With tight ones it must step aside for the yes and the no.
ROOMY, NARROW, TIGHT = _Spacing(2.45, 2.9, -0.7, 2.3), _Spacing(2.55, 2.9, -0.1, 1.3), _Spacing(1.4, 1.9, 1.4, 2.3)


@dataclass
class _Node:
    label: str
    faces: int
    depth: int
    answer: str
    parent: "_Node | None"
    needs: range | None  # at the end of a row: the numbers of questions that its faces take
    row: float = 0

    @property
    def count(self) -> str:
        return "–".join(map(str, sorted({self.needs[0], self.needs[-1]}))) if self.needs else ""

    @property
    def extra(self) -> float:
        """The height that its label takes beyond one line."""
        return (line_count(self.label) - 1) * LINE


def _nodes(tree: Tree, levels: int) -> list[_Node]:
    """Return the nodes down to a level, below which each branch is folded into one row."""
    nodes: list[_Node] = []
    above: list[_Node] = []
    rows = 0
    for step, depth, answer in walk(tree):
        if depth > levels:
            if step.faces == 1:
                so_far = nodes[-1].needs or range(depth, depth + 1)
                nodes[-1].needs = range(min(so_far.start, depth), max(so_far.stop, depth + 1))
            continue
        node = _Node(asked(step.label), step.faces, depth, answer, above[depth - 1] if depth else None, None, rows)
        above[depth:] = [node]
        if node.parent and answer == "no":
            node.parent.row = rows - 0.5
        if step.faces == 1:
            node.label, node.needs, rows = step.label, range(depth, depth + 1), rows + 1
        elif depth == levels:
            node.label, node.needs, rows = f"{step.faces:,} left", range(0), rows + 1
        nodes.append(node)
    return nodes


def _wrapped(nodes: list[_Node], reach: float) -> list[_Node]:
    """Wrap the nodes' labels, and add to each question the faces that are left."""
    names = fit([node.label for node in nodes if node.needs], max(7, 0.6 * reach))
    questions = fit([node.label for node in nodes if not node.needs], max(7, reach))
    for node in nodes:
        node.label = names[node.label] if node.needs else f"{questions[node.label]} ({node.faces:,})"
    return nodes


def _height(nodes: list[_Node], pitch: float) -> float:
    return HEADING + sum(node.extra + pitch * bool(node.needs) for node in nodes)


def _columns(nodes: list[_Node], across: float, spacing: _Spacing) -> list[float] | None:
    """Return the x of each level's forks and then of the names, or None if they do not fit."""
    ends = [node for node in nodes if node.needs]
    forks = [node for node in nodes if not node.needs]
    levels = max(node.depth for node in ends)
    names = across - max(width(node.label) for node in ends) - max(width(node.count) for node in ends) - 0.8
    reach = [(fork, spacing.indent + width(fork.label) + 0.5) for fork in forks]
    xs = [0.3 + spacing.step * level for level in range(levels + 1)]
    if spacing is TIGHT:  # the yes or no of the rows beside a question must lie beyond its label
        for fork, length in sorted(reach, key=lambda pair: pair[0].depth):
            for end in ends[int(fork.row) : int(fork.row) + 2]:
                if end.depth - 1 > fork.depth:
                    for steps, level in enumerate(range(end.depth - 1, levels + 1)):
                        xs[level] = max(xs[level], xs[fork.depth] + length + 0.9 + spacing.step * steps)
    xs = [x + 0.8 for x in xs]
    edge = names if spacing is TIGHT else across
    if xs[-1] > names or any(xs[fork.depth] + length > edge for fork, length in reach):
        return None
    # Share out the width that is left, keeping questions clear of the names where that is possible.
    spare = [(names - xs[fork.depth] - length) / fork.depth for fork, length in reach if fork.depth]
    extra = max(0.0, min([(names - xs[-1]) / max(levels, 1), *spare]))
    return [x + extra * level for level, x in enumerate(xs[:-1])] + [names if levels else xs[0]]


def _fit(tree: Tree, levels: int, across: float, down: float) -> tuple[list[_Node], list[float], _Spacing]:
    """Return the nodes, columns and spacing of the deepest drawing that fits."""
    for level in range(min(levels, int(across / NARROW.step)), -1, -1):
        if _height(nodes := _nodes(tree, level), TIGHT.least) > down:
            continue
        for reach in across / 2, across / 3, across / 4:
            nodes = _wrapped(_nodes(tree, level), reach)
            for spacing in ROOMY, NARROW, TIGHT:
                if _height(nodes, spacing.least) <= down and (xs := _columns(nodes, across, spacing)):
                    return nodes, xs, spacing
    return nodes, [0], TIGHT


def _heights(nodes: list[_Node], down: float) -> dict[float, float]:
    """Return the y of each row, and of each question between two rows."""
    pitch = min(4, (down - _height(nodes, 0)) / sum(bool(node.needs) for node in nodes))
    ys, top = {}, HEADING
    for node in sorted(nodes, key=lambda node: node.row):
        ys[node.row] = top + (node.row + 0.5) * pitch + node.extra / 2
        top += node.extra
    return ys


def _draw(ax: Axes, nodes: list[_Node], xs: list[float], spacing: _Spacing) -> None:
    (across, down), colour = room(ax), colours()
    ys, branches, leaders = _heights(nodes, down), [], []
    box = {"boxstyle": "round,pad=0.17", "fc": mix(colour.accent, colour.paper, 0.14), "ec": "none"}
    for node in nodes:
        y = ys[node.row]
        if node.needs:
            write(ax, xs[-1], y, node.label, style="normal" if node.faces == 1 else "italic")
            write(ax, across, y, node.count, ha="right", color=colour.accent)
            tip = min(xs[node.depth], xs[-1] - 0.4)
            leaders.append([(tip, y), (xs[-1] - 0.4, y)])
        else:
            tip = xs[node.depth] + spacing.indent
            write(ax, tip, y, node.label, bbox=box)
        if node.parent:  # the branch turns its corner at the yes or no, and leaves a gap for it
            fork, start = xs[node.parent.depth], ys[node.parent.row]
            write(ax, fork, y, node.answer, ha="center", color=colour.grey)
            branches.append([(fork, start), (fork, y - math.copysign(0.5, y - start))])
            branches.append([(min(tip, fork + width(node.answer) / 2 + 0.05), y), (tip, y)])
        elif not node.needs and spacing is TIGHT:
            branches.append([(xs[0], y), (tip, y)])
    weight = mpl.rcParams["axes.linewidth"]
    ax.add_collection(LineCollection(branches, colors=colour.grey, linewidths=weight), autolim=False)
    ax.add_collection(LineCollection(leaders, colors=colour.grey, linewidths=weight, linestyles=":"), autolim=False)
    write(ax, across, HEADING / 2, "questions", ha="right", color=colour.accent)


def _ask_for_more(ax: Axes, tree: Tree, levels: int, shown: int) -> None:
    """Give a notice if a taller Axes would show more levels."""
    across = room(ax)[0]
    nodes, xs, spacing = _fit(tree, levels, across, TALL)
    if len(xs) - 1 > shown:
        needed = _height(nodes, (TIGHT if _columns(nodes, across, TIGHT) else spacing).least)
        ask_for_height(ax, needed, f"{len(xs) - 1} levels instead of {shown}")


def tree(tree: Tree, *, ax: Axes | None = None, levels: int | None = None) -> Axes:
    """Draw a tree's questions (with the faces left), answers, names, and the questions that each name takes.

    Lower levels are folded past `levels`. They are also folded where they would not fit, and the drawing says so.
    """
    deepest = max(expect_tree(tree).depths.values())
    levels = deepest if levels is None else min(deepest, expect_integer(levels, "levels"))
    across, down = room(ax)
    nodes, xs, spacing = _fit(tree, levels, across, down)
    shown = len(xs) - 1
    if ax is None:
        ax = new_axes(_height(nodes, spacing.wished))
    elif shown < levels:
        _ask_for_more(ax, tree, levels, shown)
    blank_page(ax)
    _draw(ax, nodes, xs, spacing)
    if shown < levels:
        note = f"Folded to fit: {shown} of {deepest:,} levels" if across > 22 else "Folded"
        write(ax, 0, HEADING / 2, note, style="italic", color=colours().grey)
    return with_fonts(ax)
