"""Which groups of people may be shown, so that no small one is shown or can be had by subtraction."""

from collections import Counter
from collections.abc import Hashable, Mapping
from typing import TypeVar

SMALLEST_GROUP = 5

Group = TypeVar("Group", bound=Hashable)
_Node = tuple[int, Hashable]  # A row (0) or a column (1) of a crossed table.
_HIDDEN = object()


def showable(sizes: Mapping[Group, int]) -> set[Group]:
    """The groups of one table whose total is public. Count those who gave no answer as a group too.

    What is hidden is the total less what is shown, so the smallest groups are hidden until that is nobody or five.
    """
    groups = sorted((group for group in sizes if sizes[group]), key=lambda group: (sizes[group], str(group)))
    hidden = 0
    while groups and (sizes[groups[0]] < SMALLEST_GROUP or 0 < hidden < SMALLEST_GROUP):
        hidden += sizes[groups.pop(0)]
    return set(groups)


def showable_cells(sizes: Mapping[tuple[Group, Group], int]) -> set[tuple[Group, Group]]:
    """The cells of a crossed table, given that `showable` has published the table of each of its two sides.

    Take rows and columns as the nodes of a graph, and hidden cells as edges weighted by their people. Any sum or
    difference of published figures that isolates hidden cells involves all the edges of some cut. So more cells
    are hidden until every cut holds five people or none.
    """
    sizes = {cell: size for cell, size in sizes.items() if size}
    margins: tuple[Counter[Group], Counter[Group]] = Counter(), Counter()
    for (row, column), size in sizes.items():
        margins[0][row] += size
        margins[1][column] += size
    rows, columns = map(showable, margins)
    ends: dict[tuple[Group, Group], tuple[_Node, _Node]] = {
        (row, column): ((0, row if row in rows else _HIDDEN), (1, column if column in columns else _HIDDEN))
        for row, column in sizes
    }
    shown = {cell for cell in sizes if sizes[cell] >= SMALLEST_GROUP and cell[0] in rows and cell[1] in columns}
    while shown:
        edges = [(*ends[cell], sizes[cell]) for cell in sorted(sizes.keys() - shown, key=str)]
        side = _light_cut(edges)
        if side is None:
            break
        crossing = [cell for cell in shown if (ends[cell][0] in side) != (ends[cell][1] in side)]
        if not crossing:
            return set()
        shown.remove(min(crossing, key=lambda cell: (sizes[cell], str(cell))))
    return shown


def _light_cut(edges: list[tuple[_Node, _Node, int]]) -> set[_Node] | None:
    """One side of a cut that holds one to four people, by Stoer and Wagner's contraction."""
    links: dict[_Node, Counter[_Node]] = {}
    for one, other, weight in edges:
        links.setdefault(one, Counter())[other] += weight
        links.setdefault(other, Counter())[one] += weight
    members = {node: {node} for node in links}
    while links:
        order = [next(iter(links))]
        pull = Counter(links[order[0]])
        while pull:  # Ends at the edge of the first node's component.
            node = max(pull, key=pull.__getitem__)
            del pull[node]
            order.append(node)
            pull.update({near: weight for near, weight in links[node].items() if near not in order})
        last = order[-1]
        last_links = links.pop(last)
        if len(order) == 1:
            continue
        if last_links.total() < SMALLEST_GROUP:
            return members[last]
        kept = order[-2]
        members[kept] |= members[last]
        for near, weight in last_links.items():
            del links[near][last]
            if near != kept:
                links[near][kept] += weight
                links[kept][near] += weight
    return None
