"""Things that work here, and would break on another Python or another system."""

import ast
import re
from pathlib import Path

SOURCES = sorted((Path(__file__).parents[1] / "warsim").rglob("*.py"))


def nodes(kind):
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, kind):
                yield f"{path.name}:{node.lineno}", node


def test_no_pattern_repeats_a_group_possessively():
    """Python 3.11.0 to 3.11.4 match those wrongly, and Debian 12 has 3.11.2. Write (?>(?:...)*)."""
    possessive = re.compile(r"(?<!\\)\)([*+?]|\{[\d,]+\})\+")
    assert [at for at, node in nodes(ast.Constant) if possessive.search(str(node.value))] == []


def test_every_text_file_is_given_its_encoding():
    """Windows would otherwise use the code page of its locale."""

    def as_text(call):
        name = getattr(call.func, "attr", "")
        path_like = name == "open" and not re.match(
            "[A-Z]|(os|cls|archive)$", ast.unparse(call.func.value)
        )
        mode = " ".join(str(one.value) for one in call.args if isinstance(one, ast.Constant))
        return name in ("read_text", "write_text") or (path_like and "b" not in mode)

    calls = [(at, call) for at, call in nodes(ast.Call) if as_text(call)]
    assert calls and [at for at, one in calls if "encoding" not in ast.unparse(one)] == []
