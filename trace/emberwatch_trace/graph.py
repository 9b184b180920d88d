"""The links between items, followed either way."""

from collections.abc import Iterable, Mapping
from graphlib import TopologicalSorter

from emberwatch_requirements import Kind, Requirement


class Graph:
    def __init__(self, items: Mapping[str, Requirement]) -> None:
        self.items = items
        self.children = {name: [item.id for item in items.values() if name in item.links] for name in items}
        self._above: dict[str, set[str]] = {}
        for name in TopologicalSorter({name: item.parents for name, item in items.items()}).static_order():
            self._above[name] = {name}.union(*(self._above[parent] for parent in items[name].parents))

    def above(self, names: Iterable[str], kind: Kind | None = None) -> list[str]:
        """The items named and all that they serve. Names that are unknown serve nothing."""
        served = {above for name in names for above in self._above.get(name, ())}
        return [item.id for item in self.items.values() if item.id in served and kind in (None, item.kind)]

    def below(self, name: str) -> list[str]:
        """The item and all that serve it."""
        return [other for other in self.items if name in self._above[other]]

    def is_leaf(self, name: str) -> bool:
        """An assumption does not refine a requirement, so it cannot stand in for evidence."""
        return all(self.items[child].kind == "assumption" for child in self.children[name])

    def suspect_parents(self, name: str) -> list[str]:
        """Those that have changed since the link to them was reviewed."""
        links = self.items[name].links
        return [parent for parent, stamp in links.items() if stamp != self.items[parent].stamp]
