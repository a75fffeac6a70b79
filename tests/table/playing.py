"""A scene played from a list of answers, every one of which it must use."""

from warsim.table.moves import MOVES
from warsim.table.scene import Table
from warsim.table.sheet import read_sheet


def who(line, *stats):
    return read_sheet(line, "someone").character(*stats or ("str",))


def played(move, *answers, **terms):
    kind, play = MOVES[move]
    left = [str(answer) for answer in answers]
    scene = play(kind(**terms), Table(1, lambda _: left.pop(0)))
    assert left == []
    return scene


def unattended(move, seed, voice=lambda _: "", **terms):
    kind, play = MOVES[move]
    return play(kind(**terms), Table(seed, voice))


def amounts(scene, what):
    return [beat.amount for beat in scene.beats if beat.what == what]
