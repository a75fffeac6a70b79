"""`dataclasses.replace`, without the checks that made it an eighth of a season's time."""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:
    from dataclasses import replace  # mypy checks the names of the fields only for this one.
else:

    def replace(frozen, /, **changes):
        copy = object.__new__(type(frozen))
        copy.__dict__.update(frozen.__dict__, **changes)
        return copy
