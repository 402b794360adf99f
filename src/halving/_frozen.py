"""A dict that cannot be changed, yet copies and pickles."""

from collections.abc import Iterator, Mapping
from typing import Any, NoReturn, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class FrozenDict(dict[K, V]):
    """A read-only dict. It is a real dict because pandas and json accept no other kind of mapping."""

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("This result is read-only. dict(...) makes a copy that you can change.")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __repr__(self) -> str:
        return super().__repr__()  # without a __repr__ of its own, IPython would give each item a line

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),), vars(self) or None

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        super().update(vars(self).pop("_items", {}))  # where pickles of releases 1.0 to 1.2 keep the items


class FrozenMap(Mapping[K, V]):
    """The name that pickles of release 1.0 give their mappings. They open as a FrozenDict.

    Pickle's protocols 0 and 1 skip __new__, and cannot make a dict of any kind. Those open as this plain mapping.
    """

    _items: dict[K, V]

    def __new__(cls) -> Any:
        return FrozenDict()

    def __getitem__(self, key: K) -> V:
        return self._items[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(FrozenDict(self))

    def __repr__(self) -> str:
        return repr(self._items)
