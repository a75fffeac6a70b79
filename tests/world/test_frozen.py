import ast
import pickle
from copy import deepcopy
from dataclasses import fields
from pathlib import Path

import pytest

import warsim
from tests.worlds import begin, shipped
from warsim.engine.seasons import play_season
from warsim.world.frozen import replace
from warsim.world.tags import Tag

TREES = {
    path: ast.parse(path.read_text(encoding="utf-8"))
    for path in Path(warsim.__file__).parent.rglob("*.py")
}
FROZEN = {
    node.name
    for tree in TREES.values()
    for node in tree.body
    if isinstance(node, ast.ClassDef)
    and any(ast.unparse(one).startswith("frozen(") for one in node.decorator_list)
}


def test_a_copy_has_every_field_and_leaves_the_original_alone():
    for thing in begin(shipped("saltmarch"), 1).things():
        kept, copy = deepcopy(thing), replace(thing, id="other")
        differing = [
            f.name for f in fields(thing) if getattr(copy, f.name) != getattr(kept, f.name)
        ]
        assert (differing, thing) == (["id"], kept)


def test_a_field_that_it_does_not_have_cannot_be_replaced():
    with pytest.raises(AttributeError, match="colour"):
        replace(Tag("safe"), colour="red")


def test_seasons_change_no_world_or_event_that_was_handed_out():
    world, played, pickled = begin(shipped("saltmarch"), 1), [], []
    for _ in range(12):
        events, world = play_season(world)
        played.append((events, world))
        pickled.append(pickle.dumps((events, world)))
    assert played == [*map(pickle.loads, pickled)]


def may_be(node):
    if isinstance(node, ast.IfExp | ast.BoolOp):
        parts = node.values if isinstance(node, ast.BoolOp) else [node.body, node.orelse]
        return {name for part in parts for name in may_be(part)}
    return {node.id} if isinstance(node, ast.Name) else set()


def test_no_default_is_read_from_a_class():
    """With slots, `Settings.armor` is not 4 but a descriptor, and mypy does not know it."""
    read = [
        f"{path.name}:{node.lineno}"
        for path, tree in TREES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute) and may_be(node.value) & FROZEN
    ]
    assert "Settings" in FROZEN
    assert read == []
