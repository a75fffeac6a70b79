"""Records and events to bytes, and back."""

import json
import re
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, NotRequired, TypeVar

from pydantic import ConfigDict, Discriminator, TypeAdapter, ValidationError, with_config
from pydantic_core import to_jsonable_python
from typing_extensions import TypedDict

from warsim.events.changes import Change
from warsim.events.event import Booking, Choice, Event, Fact, Spared
from warsim.journal.faults import Unsound, newer
from warsim.journal.records import FORMAT_VERSION, Record

T = TypeVar("T")
Json = dict[str, Any]

UPGRADES: dict[int, Callable[[Json], Json]] = {}
"""The one place where old records are upgraded as they are read. They are never rewritten.

`UPGRADES[k]` takes any record of format k, as plain JSON, and returns it as format k + 1 has it.
An event has the format of its commit. An upgrade leaves the "format" field as it is.
"""

# Some tools break lines at these or drop them, and UTF-8 cannot hold a lone surrogate.
_FRAGILE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ud800-\udfff]")
_EVENT_ID = re.compile(rb'\{"kind":"[^"]*","id":"([^"]{1,200})"')
_OPTIONAL = ("causes", "choices", "spared")


@with_config(ConfigDict(extra="forbid"))
class _Stored(TypedDict):
    kind: str
    id: str
    season: int
    rule: str
    about: tuple[str, ...]
    causes: NotRequired[tuple[str, ...]]
    data: Json
    changes: tuple[Change, ...]
    choices: NotRequired[tuple[Choice, ...]]
    spared: NotRequired[tuple[Spared, ...]]


# Each takes milliseconds to build, and most commands need only some.
@cache
def _events() -> TypeAdapter[_Stored]:
    return TypeAdapter(_Stored)


@cache
def _bookings() -> TypeAdapter[Booking]:
    return TypeAdapter(Booking)


@cache
def _records() -> TypeAdapter[Record]:
    return TypeAdapter(Annotated[Record, Discriminator("kind")])


@cache
def _facts() -> dict[str, type[Fact]]:
    from warsim.events.facts import FACTS

    return FACTS


def to_json(value: object) -> bytes:
    """One line of UTF-8 that no change of line ends or of encoding can harm."""
    try:
        text = _ENCODER.encode(value)
    except (ValueError, TypeError, RecursionError) as error:
        raise Unsound(f"it cannot be stored ({error})") from error
    return _FRAGILE.sub(lambda found: f"\\u{ord(found[0]):04x}", text).encode()


def _plain(value: object) -> object:
    # A set would come out in hash order, which differs from run to run.
    return sorted(value) if isinstance(value, set | frozenset) else to_jsonable_python(value)


_ENCODER = json.JSONEncoder(
    ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=_plain
)


def from_json(data: bytes) -> Json:
    try:
        value = json.loads(data.decode())
    except (ValueError, RecursionError) as error:
        raise Unsound("it is not JSON") from error
    if not isinstance(value, dict):
        raise Unsound("it is not a JSON object")
    return value


def encode_record(record: Record) -> bytes:
    return to_json({k: v for k, v in vars(record).items() if k != "n" and v is not None})


def decode_record(n: int, data: bytes) -> Record:
    placed = b'%b,"n":%d}' % (data[:-1], n)
    try:
        record = _records().validate_json(placed, strict=True)
        if record.format == FORMAT_VERSION and data[-1:] == b"}":
            return record
    except ValidationError:
        pass
    format = from_json(data).get("format")
    if not isinstance(format, int) or format < 1:
        raise Unsound("it names no format")
    if format > FORMAT_VERSION:
        raise newer("This campaign", f"format {format}")
    return _decode(_records(), placed, format)


def encode_event(event: Event) -> bytes:
    fields: Any = {
        "kind": event.kind,
        "id": event.id,
        "season": event.season,
        "rule": event.rule,
        "about": event.about,
        "causes": event.causes,
        "data": {},
        "changes": event.changes,
        "choices": event.choices,
        "spared": event.spared,
    }
    stored = _events().dump_python(fields, exclude_none=True, warnings=False)
    stored["data"] = event.fact.model_dump(exclude_none=True, warnings=False)
    return to_json({key: value for key, value in stored.items() if value or key not in _OPTIONAL})


def decode_event(data: bytes, format: int) -> Event:
    stored = _decode(_events(), data, format)
    kind = _facts().get(stored["kind"])
    if kind is None:
        raise Unsound(f"its kind, {stored['kind']!r}, is not one that this warsim knows")
    try:
        fact = kind.model_validate(stored["data"])
    except ValidationError as error:
        raise _unreadable(error) from error
    return Event(
        id=stored["id"],
        season=stored["season"],
        fact=fact,
        about=stored["about"],
        causes=stored.get("causes", ()),
        changes=stored["changes"],
        choices=stored.get("choices", ()),
        spared=stored.get("spared", ()),
    )


def event_id(damaged: bytes) -> str | None:
    """The id in what is left of an event, if it can be made out."""
    found = _EVENT_ID.search(damaged)
    id = found[1].decode(errors="replace") if found else ""
    return id if id and id.isprintable() else None


def encode_booking(booking: Booking) -> bytes:
    return to_json(_bookings().dump_python(booking, exclude_none=True, warnings=False))


def decode_booking(data: bytes, format: int) -> Booking:
    return _decode(_bookings(), data, format)


def _decode(adapter: TypeAdapter[T], data: bytes, format: int) -> T:
    if format == FORMAT_VERSION:
        try:
            value: T = adapter.validator.validate_json(data)
            return value
        except ValidationError:
            pass  # Perhaps only a lone surrogate, which Python's own parser takes.
    record = from_json(data)
    for older in range(format, FORMAT_VERSION):
        record = UPGRADES[older](record)
    try:
        return adapter.validate_python(record)
    except ValidationError as error:
        raise _unreadable(error) from error


def _unreadable(error: ValidationError) -> Unsound:
    first = error.errors()[0]
    field = ".".join(map(str, first["loc"])) or "record"
    return Unsound(f"it cannot be understood ({field}: {first['msg'].lower()})")
