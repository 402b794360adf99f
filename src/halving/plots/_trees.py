"""A strategy tree with its questions, drawn from left to right.

Each face has a row, and each question lies between the last row of its yes-branch and the first row of its
no-branch. No other question shares that gap, so a label may be much wider than the step between two levels.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from matplotlib.axes import Axes

from halving._checks.arguments import expect
from halving._checks.numbers import expect_integer
from halving._checks.wording import asked
from halving.guesswho.board import pictures_of
from halving.guesswho.tree import Tree, board_of, odds_of
from halving.plots._checks import plot
from halving.plots._colours import Colours, colours, mix
from halving.plots._lettering import LINE, axes_for, blank_page, em, height, room, width, wrapped, write
from halving.plots._likenesses import Likeness, draw_likeness

HEADING = 2.9  # the height above the tree
TIGHT = 1.3  # the least height of a row
ROOMY = 2.6  # the height of a row that has room to say "yes" or "no"
SHORTEST_STEP = 0.9  # from one level to the next
PICTURE = 3.4  # the width of the column for a reader's pictures


@dataclass(eq=False)
class Node:
    """A branch of a tree, and its place on the page."""

    tree: Tree
    route: str  # "" at the root, "yn" after a yes and a no
    parent: "Node | None"
    chance: float = 0
    x: float = 0
    y: float = 0
    # What plots.trees draws for a face: a likeness, or else its name on a tag, or else a dot.
    likeness: Likeness | None = None
    tag: str = ""


class _Layout(NamedTuple):
    """Some levels of a tree, measured."""

    levels: int
    nodes: list[Node]  # from the top of the page down, so ends and forks take turns
    labels: dict[Node, str]
    step: float  # across, from one level to the next
    names_left: float  # where the column of names starts
    fixed_height: float  # what the heading and the labels' further lines take

    @property
    def ends(self) -> list[Node]:
        """The nodes at which a branch stops: faces, and folded branches."""
        return self.nodes[::2]

    @property
    def forks(self) -> list[Node]:
        """The nodes that show a question."""
        return self.nodes[1::2]


def nodes_of(tree: Tree, levels: int) -> list[Node]:
    """Return a tree's nodes, level by level."""
    odds = dict(zip(tree.names, odds_of(tree), strict=True))
    whole = sum(odds.values())
    nodes = [Node(tree, "", None)]
    for node in nodes:  # the list grows as we go
        node.chance = sum(odds[name] for name in node.tree.names) / whole
        if len(node.route) < levels and (yes := node.tree.yes) and (no := node.tree.no):
            nodes.append(Node(yes, node.route + "y", node))
            nodes.append(Node(no, node.route + "n", node))
    return nodes


def _label(node: Node, levels: int, across: float) -> str:
    """Return a face's name, a question with the number of faces left, or that number alone for a folded branch."""
    faces = len(node.tree.names)
    if not node.tree.question:
        return wrapped(node.tree.names[0], across / 4)
    if len(node.route) < levels:
        return wrapped(f"{asked(node.tree.question)} ({faces:,})", across / 2.6)
    return f"{faces:,} left"


def _questions_needed(end: Node) -> str:
    """Return how many questions a face takes, such as "4", or a folded branch's faces, such as "4–6"."""
    depths = [len(end.route) + depth for depth in end.tree.depths.values()]
    fewest, most = min(depths), max(depths)
    return str(most) if fewest == most else f"{fewest}–{most}"


def _measure(nodes: list[Node], levels: int, across: float, right: float) -> _Layout:
    """Set out some levels, with the longest step that keeps every question clear of the names."""
    labels = {node: _label(node, levels, across) for node in nodes}
    ends, forks = nodes[::2], nodes[1::2]
    widest_name = max(width(labels[end]) for end in ends)
    widest_count = max(width(_questions_needed(end)) for end in ends)
    names_left = right - widest_name - widest_count - 1

    step = (names_left - 1.6) / max(levels, 1)
    for fork in forks:
        if fork.route:
            step = min(step, (names_left - 1.2 - width(labels[fork])) / len(fork.route))

    fixed_height = HEADING + sum(height(label) - LINE for label in labels.values())
    return _Layout(levels, nodes, labels, step, names_left, fixed_height)


def _fit(tree: Tree, levels: int, across: float, down: float, right: float) -> _Layout:
    """Return the layout with the most levels, up to `levels`, that fits the page."""
    most = min(levels, int(across))
    # "y" > "o" > "n", so this order goes down the page, with each question between its two branches.
    nodes = sorted(nodes_of(tree, most), key=lambda node: node.route + "o", reverse=True)
    for shown in range(most, 0, -1):
        nodes = [node for node in nodes if len(node.route) <= shown]
        rows_height = len(nodes[::2]) * TIGHT
        if rows_height > down:  # no need to measure the labels
            continue
        layout = _measure(nodes, shown, across, right)
        if layout.step >= SHORTEST_STEP and layout.fixed_height + rows_height <= down:
            return layout
    return _measure(nodes_of(tree, 0), 0, across, right)


def _place(layout: _Layout, pitch: float) -> None:
    """Give each node its place, with `pitch` from one face's row to the next."""
    top = HEADING
    for node in layout.nodes:
        slot = pitch / 2 + height(layout.labels[node]) - LINE
        node.x = 1.1 + layout.step * len(node.route)
        node.y = top + slot / 2 + pitch / 4
        top += slot


def _write_labels(ax: Axes, layout: _Layout, right: float, indent: float, colour: Colours) -> None:
    box = {"boxstyle": "round,pad=0.15", "fc": mix(colour.accent, colour.paper, 0.14), "ec": "none"}
    for fork in layout.forks:
        write(ax, fork.x - 0.7, fork.y, layout.labels[fork], bbox=box)
    for end in layout.ends:
        write(ax, layout.names_left + indent, end.y, layout.labels[end])
        write(ax, right, end.y, _questions_needed(end), ha="right")
    write(ax, right, HEADING - 0.6, "questions", ha="right", color=colour.grey)


def _draw_pictures(ax: Axes, layout: _Layout, pictures: Mapping[str, bytes], pitch: float) -> None:
    """Put each face's picture at the tip of its branch."""
    side = min(PICTURE - 0.5, 0.92 * pitch)
    for end in layout.ends:
        name = end.tree.names[0]
        if name in pictures and not end.tree.question:
            draw_likeness(ax, name, pictures[name], layout.names_left, end.y - side / 2, side)


def _draw_branches(ax: Axes, layout: _Layout, colour: Colours, *, weighted: bool, roomy: bool) -> None:
    """Join each node to its question. With weights, a likelier branch is thicker."""
    ends = set(layout.ends)
    gap = {"boxstyle": "square,pad=0.25", "fc": colour.paper, "ec": "none"}
    for node in layout.nodes:
        fork = node.parent
        if fork is None:
            continue
        is_yes = node.route.endswith("y")
        tip = layout.names_left - 0.5 if node in ends else node.x
        paint = colour.accent if is_yes else mix(colour.ink, colour.paper, 0.55)
        thickness = 0.1 + 0.9 * node.chance if weighted else 0.1
        ax.plot([fork.x, fork.x, tip], [fork.y, node.y, node.y], c=paint, lw=em() * thickness, solid_capstyle="butt")
        if roomy:
            write(ax, fork.x, node.y, "yes" if is_yes else "no", ha="center", color=colour.grey, bbox=gap, zorder=2.5)


def _percentage(chance: float) -> str:
    if 0 < chance < 0.001:
        return "<0.1%"
    return f"{chance:.0%}" if 0.1 <= chance <= 0.99 else f"{chance:.1%}"


def _draw_chances(ax: Axes, ends: list[Node], left: float, wide: float, colour: Colours) -> None:
    write(ax, left + 0.6, HEADING - 0.6, "chance", color=colour.grey)
    likeliest = max(end.chance for end in ends)
    for end in ends:
        write(ax, left + 4.2, end.y, _percentage(end.chance), ha="right")
        ax.barh(end.y, (wide - 4.5) * end.chance / likeliest, height=1.1, left=left + 4.5, color=colour.accent)


@plot
def tree(
    tree: Tree, *, levels: int | None = None, ax: Axes | None = None, title: str | None = None, color: Any = None
) -> Axes:
    """Draw a tree's questions (with the faces left), answers, names, any chances, and the questions each name takes.

    Lower levels are folded past `levels`. They are also folded where they would not fit, and the drawing says so.
    """
    deepest = max(expect(tree, Tree).depths.values())
    levels = deepest if levels is None else min(deepest, expect_integer(levels, "levels"))
    weighted = len(set(odds_of(tree))) > 1

    across, down = room(ax, title)
    chances_width = 4.5 + across / 9 if weighted else 0
    right = across - chances_width
    board = board_of(tree)
    pictures = pictures_of(board) if board else {}
    indent = PICTURE if pictures else 0
    layout = _fit(tree, levels, across, down, right - indent)

    rows = len(layout.ends)
    ax = axes_for(ax, title, min(down, layout.fixed_height + rows * 3.2))
    _, page_height = blank_page(ax)
    pitch = min(4, (page_height - layout.fixed_height) / rows)
    roomy = pitch >= ROOMY and layout.step >= 2.9
    _place(layout, pitch)

    colour = colours(color)
    _write_labels(ax, layout, right, indent, colour)
    _draw_pictures(ax, layout, pictures, pitch)
    _draw_branches(ax, layout, colour, weighted=weighted, roomy=roomy)
    if weighted:
        _draw_chances(ax, layout.ends, right, chances_width, colour)

    remarks = []
    if layout.levels < levels:
        remarks.append(f"Folded to fit: {layout.levels} of {deepest:,} levels")
    if layout.forks and not roomy:
        remarks.append("Yes goes up")
    write(ax, 0, 0, "\n".join(remarks), va="top", style="italic", color=colour.grey)
    return ax
