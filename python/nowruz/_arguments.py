"""Checks of plain arguments, whose errors name the argument. Each lets numpy's scalars pass."""

import numbers
import reprlib
from collections.abc import Iterable
from typing import TypeVar

import numpy as np

T = TypeVar("T")

MOST_COUNT = 2**32 - 1


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def instance(name: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise wrong_type(name, f"a {kind.__name__}", value)
    return value


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise wrong_type(name, "True or False", value)
    return bool(value)


def whole(name: str, value: object, least: int, most: int = MOST_COUNT) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise wrong_type(name, "an integer", value)
    if not least <= int(value) <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {reprlib.repr(int(value))}")
    return int(value)


def whole_or_none(name: str, value: object, least: int, most: int = MOST_COUNT) -> int | None:
    return None if value is None else whole(name, value, least, most)


def wholes(name: str, values: object, least: dict[str, int]) -> tuple[int, ...]:
    """A tuple with one integer for each name in `least`."""
    shape = f"({', '.join(least)})"
    if not isinstance(values, Iterable) or isinstance(values, str):
        raise wrong_type(name, shape, values)
    given = tuple(values)
    if len(given) != len(least):
        raise ValueError(f"{name} must be {shape}, not {reprlib.repr(given)}")
    return tuple(whole(f"{part} in {name}", it, least[part]) for part, it in zip(least, given, strict=True))


def seed(value: object) -> int:
    return whole("seed", value, 0, 2**64 - 1)


def seconds(value: object) -> float | None:
    return _real("time", value, "a finite number of seconds, from 0 up", 1e18)


def share(name: str, value: object) -> float | None:
    return _real(name, value, "a share from 0 to 1", 1)


def _real(name: str, value: object, wanted: str, most: float) -> float | None:
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise wrong_type(name, wanted, value)
    if value < 0 or not value <= most:
        raise ValueError(f"{name} must be {wanted}, not {reprlib.repr(value)}")
    return float(value)
