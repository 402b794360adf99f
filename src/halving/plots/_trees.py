"""A strategy tree with its questions, drawn from left to right.

Each face has a row, and each question lies between the last row of its yes-branch and the first row of its
no-branch. No other question shares that gap, so a label may be much wider than the step between two levels.
"""

from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes

from halving._checks.arguments import expect
from halving._checks.numbers import expect_integer
from halving._checks.wording import asked
from halving.guesswho.tree import Tree, odds_of
from halving.plots._checks import plot
from halving.plots._colours import Colours, colours, mix
from halving.plots._lettering import LINE, axes_for, blank_page, em, height, room, width, wrapped, write

HEADING, TIGHT, ROOMY = 2.9, 1.3, 2.6  # heights: above the tree, of the lowest row, and of a row with its yes or no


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


def _draw_chances(ax: Axes, ends: list[Node], left: float, wide: float, colour: Colours) -> None:
    write(ax, left + 0.6, HEADING - 0.6, "chance", color=colour.grey)
    likeliest = max(end.chance for end in ends)
    for end in ends:
        percent = f"{end.chance:.0%}" if 0.1 <= end.chance <= 0.99 else f"{end.chance:.1%}"
        write(ax, left + 4.2, end.y, "<0.1%" if 0 < end.chance < 0.001 else percent, ha="right")
        ax.barh(end.y, (wide - 4.5) * end.chance / likeliest, 1.1, left + 4.5, color=colour.accent)


def _draw_branches(ax: Axes, nodes: list[Node], names: float, heaviest: float, roomy: bool, colour: Colours) -> None:
    for place, node in enumerate(nodes):
        if fork := node.parent:
            yes, tip = node.route[-1] == "y", node.x if place % 2 else names - 0.5
            paint, thick = colour.accent if yes else mix(colour.ink, colour.paper, 0.55), 0.1 + heaviest * node.chance
            ax.plot([fork.x, fork.x, tip], [fork.y, node.y, node.y], c=paint, lw=em() * thick, solid_capstyle="butt")
            if roomy:
                gap = {"boxstyle": "square,pad=0.25", "fc": colour.paper, "ec": "none"}
                write(ax, fork.x, node.y, "yes" if yes else "no", ha="center", color=colour.grey, bbox=gap, zorder=2.5)


@plot
def tree(
    tree: Tree, *, levels: int | None = None, ax: Axes | None = None, title: str | None = None, color: Any = None
) -> Axes:
    """Draw a tree's questions (with the faces left), answers, names, any chances, and the questions each name takes.

    Lower levels are folded past `levels`. They are also folded where they would not fit, and the drawing says so.
    """
    deepest, (across, down) = max(expect(tree, Tree).depths.values()), room(ax, title)
    levels = deepest if levels is None else min(deepest, expect_integer(levels, "levels"))
    most, chances = min(levels, int(across)), 4.5 + across / 9 if len(set(odds_of(tree))) > 1 else 0
    # "y" > "o" > "n", so this order goes down the page, with each question between its two branches.
    nodes = sorted(nodes_of(tree, most), key=lambda node: node.route + "o", reverse=True)
    for shown in range(most, -1, -1):
        nodes = [node for node in nodes if len(node.route) <= shown]
        ends, forks = nodes[::2], nodes[1::2]
        if shown and len(ends) * TIGHT > down:
            continue
        labels = {node: _label(node, shown, across) for node in nodes}
        names = across - chances - max(width(labels[end]) for end in ends) - max(width(_needs(e)) for e in ends) - 1
        reach = [(names - 1.2 - width(labels[fork])) / len(fork.route) for fork in forks if fork.route]
        step = min([(names - 1.6) / max(shown, 1), *reach])
        fixed = HEADING + sum(height(label) - LINE for label in labels.values())
        if step >= 0.9 and fixed + len(ends) * TIGHT <= down:
            break
    ax, colour = axes_for(ax, title, min(down, fixed + len(ends) * 3.2)), colours(color)
    pitch, y = min(4, (blank_page(ax)[1] - fixed) / len(ends)), HEADING
    for node in nodes:
        slot = pitch / 2 + height(labels[node]) - LINE
        node.x, node.y, y = 1.1 + step * len(node.route), y + slot / 2 + pitch / 4, y + slot
    box = {"boxstyle": "round,pad=0.15", "fc": mix(colour.accent, colour.paper, 0.14), "ec": "none"}
    for fork in forks:
        write(ax, fork.x - 0.7, fork.y, labels[fork], bbox=box)
    for end in ends:
        write(ax, names, end.y, labels[end])
        write(ax, across - chances, end.y, _needs(end), ha="right")
    write(ax, across - chances, HEADING - 0.6, "questions", ha="right", color=colour.grey)
    _draw_branches(ax, nodes, names, 0.9 if chances else 0, roomy := pitch >= ROOMY and step >= 2.9, colour)
    if chances:
        _draw_chances(ax, ends, across - chances, chances, colour)
    key = "" if roomy or not forks else "Yes goes up"
    folded = f"Folded to fit: {shown} of {deepest:,} levels" if shown < levels else ""
    write(ax, 0, 0, f"{folded}\n{key}".strip(), va="top", style="italic", color=colour.grey)
    return ax
