"""The line in which a record is stored, and the link that ties it to all before it."""

from hashlib import sha256

from warsim.journal.faults import Unsound

LINK_LENGTH = 32
NO_LINK = b"0" * LINK_LENGTH
"""What the first record is linked to."""

CHANGED = "it has been changed, or is out of place"
MISSING = "it is missing"

_LINE = b'{"n":%d,"link":"%b","record":%b}'
_RECORD_KEY = b'","record":'


def link_of(previous: bytes, n: int, record: bytes) -> bytes:
    return sha256(b"%b %d %b" % (previous, n, record)).hexdigest()[:LINK_LENGTH].encode()


def join(n: int, link: bytes, record: bytes) -> bytes:
    return _LINE % (n, link, record)


def split(n: int, line: bytes) -> tuple[bytes, bytes]:
    """The link and the record in the line at position `n`. The link is not yet checked."""
    front, _, rest = line.partition(_RECORD_KEY)
    if front[:-LINK_LENGTH] != b'{"n":%d,"link":"' % n or rest[-1:] != b"}":
        raise Unsound(CHANGED)
    return front[-LINK_LENGTH:], rest[:-1]


def follow(previous: bytes, n: int, line: bytes) -> tuple[bytes, bytes]:
    """Like `split`, for a line that must follow the link `previous`."""
    link, record = split(n, line)
    if link != link_of(previous, n, record):
        raise Unsound(CHANGED)
    return link, record
