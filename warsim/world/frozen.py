"""Frozen values that are quick to make, read and copy. A season makes thousands.

mypy holds them frozen. Python's own guard makes each one several times slower to build.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

from warsim.world.lazy import Lazy

__all__ = ["COPIERS", "frozen", "replace"]

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(*, kw_only: bool = False) -> Callable[[type[T]], type[T]]:
    return dataclass(slots=True, unsafe_hash=True, kw_only=kw_only)


def _copier(kind: type) -> Callable[[Any], Any]:
    """Spelled out field by field, as `dataclass` does it: a loop is many times slower."""
    lines = [f"copy.{one.name} = value.{one.name}" for one in fields(kind)]
    names: dict[str, Any] = {"new": object.__new__, "kind": kind}
    exec(f"def copied(value): copy = new(kind); {'; '.join(lines)}; return copy", names)
    copied: Callable[[Any], Any] = names["copied"]
    return copied


COPIERS = Lazy(_copier)
"""For each class, the function that copies one of its values."""


if TYPE_CHECKING:
    from dataclasses import replace  # mypy checks the names of the fields only for this one.
else:

    def replace(value, /, **changes):
        copy = COPIERS[type(value)](value)
        for name in changes:
            setattr(copy, name, changes[name])
        return copy
