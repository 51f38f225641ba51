"""Records that the first release gave out as named tuples, and that have gained fields since."""

import dataclasses
from collections.abc import Iterator
from typing import Any, ClassVar, Self


class GrownTuple:
    """For a dataclass. It unpacks, indexes and compares with tuples as its first `RELEASED_FIELDS` fields."""

    RELEASED_FIELDS: ClassVar[int]
    __dataclass_fields__: ClassVar[dict[str, Any]]
    __match_args__: ClassVar[tuple[str, ...]]

    def __len__(self) -> int:
        return self.RELEASED_FIELDS

    def __iter__(self) -> Iterator[Any]:
        return (getattr(self, name) for name in self.__match_args__[: len(self)])

    def __getitem__(self, index: Any) -> Any:
        return tuple(self)[index]

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, GrownTuple) else tuple(self) == other

    def _asdict(self) -> dict[str, Any]:
        return dict(vars(self))

    def _replace(self, **changes: Any) -> Self:
        return dataclasses.replace(self, **changes)
