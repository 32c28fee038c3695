"""A base for the many small classes of the typed form."""

from __future__ import annotations

from typing import Any, ClassVar, Self


class Record:
    """A value with the fields that its own class annotates, which is never changed once made.

    It does the job of a frozen dataclass. Defining one of those takes about a millisecond, and
    every command defines thirty of these as it starts. Named tuples would not do either, since two
    of different classes can be equal.
    """

    __match_args__: ClassVar[tuple[str, ...]]
    _defaults: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        cls._defaults = {name: vars(cls).get(name) for name in cls.__annotations__}
        cls.__match_args__ = tuple(cls._defaults)  # type: ignore[misc]

    def __init__(self, *values: Any, **named: Any) -> None:
        fields = vars(self)
        fields.update(self._defaults)
        fields.update(zip(self.__match_args__, values, strict=False), **named)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, vars(self).values()))})"

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), **changes)
        return copy
