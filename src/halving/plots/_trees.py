"""A strategy tree with its questions, drawn from left to right.

Each face has a row, and each question lies between the last row of its yes-branch and the first row of its
no-branch. No other question shares that gap, so a label may be much wider than the step between two levels.
"""

from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from halving._checks.names import asked
from halving._checks.numbers import expect_integer
from halving._guesswho.tree import Tree, expect_tree, odds_of
from halving.plots._checks import plot
from halving.plots._lettering import LINE, axes_for, blank_page, em, height, room, width, wrapped, write
from halving.plots._style import colours, mix

HEADING, TIGHT, ROOMY = 2.6, 1.3, 2.6  # heights: above the tree, of the lowest row, and of a row with its yes or no


@dataclass(eq=False)
class Node:
    """A branch of a tree, and its place on the page."""

    tree: Tree
    route: str  # "" at the root, "yn" after a yes and a no
    parent: "Node | None"
    chance: float = 0
    x: float = 0
    y: float = 0


def nodes_of(tree: Tree, levels: int) -> list[Node]:
    """Return a tree's nodes, level by level."""
    odds, nodes = dict(zip(tree.names, odds_of(tree), strict=True)), [Node(tree, "", None)]
    whole = sum(odds.values())
    for node in nodes:
        node.chance = sum(odds[name] for name in node.tree.names) / whole
        if len(node.route) < levels and (yes := node.tree.yes) and (no := node.tree.no):
            nodes += Node(yes, node.route + "y", node), Node(no, node.route + "n", node)
    return nodes


def _label(node: Node, levels: int, across: float) -> str:
    if node.tree.question and len(node.route) < levels:
        return wrapped(f"{asked(node.tree.question)} ({len(node.tree.names):,})", across / 2.6)
    return f"{len(node.tree.names):,} left" if node.tree.question else wrapped(node.tree.names[0], across / 4)


def _needs(node: Node) -> str:
    depths = [len(node.route) + depth for depth in node.tree.depths.values()]
    return "–".join(map(str, sorted({min(depths), max(depths)})))


def _percent(chance: float) -> str:
    return "<0.1%" if 0 < chance < 0.001 else ">99%" if 0.99 < chance < 1 else f"{chance:.{int(0 < chance < 0.1)}%}"


@plot
def tree(
    tree: Tree, *, levels: int | None = None, ax: Axes | None = None, title: str | None = None, color: Any = None
) -> Axes:
    """Draw a tree's questions (with the faces left), answers, names, any chances, and the questions each name takes.

    Lower levels are folded past `levels`. They are also folded where they would not fit, and the drawing says so.
    """
    deepest, (across, down) = max(expect_tree(tree).depths.values()), room(ax, title)
    levels = deepest if levels is None else min(deepest, expect_integer(levels, "levels"))
    every, bar = nodes_of(tree, min(levels, int(across))), max(3.8, across / 6) * (len(set(odds_of(tree))) > 1)
    for shown in range(min(levels, int(across)), -1, -1):
        nodes = sorted((node for node in every if len(node.route) <= shown), key=lambda node: node.route + "o")[::-1]
        ends = nodes[::2]  # "n" < "o" < "y", so each question lies between its two branches
        if len(ends) * TIGHT > down and shown:
            continue
        labels = {node: _label(node, shown, across) for node in nodes}
        counts = across - max(5 * bool(bar), *(width(_needs(end)) + 0.6 for end in ends))
        names = counts - bar - 1.1 * max(width(labels[end]) for end in ends) - 0.4
        reach = [(names - 1.2 - width(labels[fork])) / len(fork.route) for fork in nodes[1::2] if fork.route]
        step, fixed = (
            min([(names - 1) / max(shown, 1), *reach]),
            HEADING + sum(height(t) - LINE for t in labels.values()),
        )
        if step >= 0.9 and fixed + len(ends) * TIGHT <= down:
            break
    ax = axes_for(ax, title, min(down, fixed + len(ends) * 2.9))
    pitch, colour, y = min(4, (blank_page(ax)[1] - fixed) / len(ends)), colours(color), HEADING
    roomy, likeliest = pitch >= ROOMY and step >= 2.9, max(end.chance for end in ends)
    for node in nodes:
        slot = pitch / 2 + height(labels[node]) - LINE
        node.x, node.y, y = 1 + step * len(node.route), y + slot / 2 + pitch / 4, y + slot
    box = {"boxstyle": "round,pad=0.15", "fc": mix(colour.accent, colour.paper, 0.14), "ec": "none"}
    for fork in nodes[1::2]:
        write(ax, fork.x - 0.7, fork.y, labels[fork], bbox=box)
    for end in ends:
        write(ax, names, end.y, labels[end], weight="bold" if bar and end.chance == likeliest else "normal")
        write(ax, across, end.y, _needs(end), ha="right")
        if bar:
            write(ax, counts - bar + 0.2, end.y, _percent(end.chance))
            ax.barh(end.y, bar * end.chance / likeliest, 1.2, counts - bar, color=colour.accent, alpha=0.35)
    lines, paints, widths = [], [], []
    for node in nodes:
        if fork := node.parent:
            yes, tip = node.route[-1] == "y", names - 0.5 if node in ends else node.x
            lines.append([(fork.x, fork.y), (fork.x, node.y), (tip, node.y)])
            paints.append(colour.accent if yes else mix(colour.ink, colour.paper, 0.55))
            widths.append(em() * (0.1 + 0.8 * node.chance * bool(bar)))
            if roomy:
                write(ax, fork.x, node.y, "yes" if yes else "no", ha="center", bbox=box | {"fc": colour.paper})
    ax.add_collection(LineCollection(lines, colors=paints, linewidths=widths), autolim=False)
    notes = [f"Folded to fit: {shown} of {deepest:,} levels"] * (shown < levels) + ["Yes is up, no is down"] * (
        not roomy
    )
    write(ax, 0, 0, "\n".join(notes), va="top", style="italic", color=colour.grey)
    write(ax, counts - bar, HEADING - 0.6, "chance" if bar else "", color=colour.grey)
    write(ax, across, HEADING - 0.6, "questions", ha="right", color=colour.grey)
    return ax
