"""What gardens and mazes share: they never change, compare by their cells, and show in a notebook."""

from typing import Generic, TypeVar

from . import _core

Core = TypeVar("Core", _core.Garden, _core.Maze)

# The pixels of a picture in a notebook, and the most for a cell.
_NOTEBOOK_SIDE = 640
_NOTEBOOK_SCALE = 18


class Frozen:
    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"cannot set {name}: a {type(self).__name__} never changes")

    def __deepcopy__(self, memo: object) -> object:
        return self


class Value(Frozen, Generic[Core]):
    _core: Core

    def __eq__(self, other: object) -> bool:
        return self._core == other._core if isinstance(other, Value) else NotImplemented

    def __hash__(self) -> int:
        return hash(str(self))

    def __str__(self) -> str:
        return str(self._core)


def notebook_scale(garden: _core.Garden) -> int:
    return max(1, min(_NOTEBOOK_SCALE, _NOTEBOOK_SIDE // max(garden.shape)))


def notebook_png(garden: _core.Garden, plan: _core.Plan | None) -> bytes:
    return _core.Picture(garden, plan, None, notebook_scale(garden), (False, False, False)).png()


def counted(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}"
