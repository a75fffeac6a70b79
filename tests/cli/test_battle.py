"""`warsim battle`, through a pipe, by flags, and on a real terminal."""

import subprocess

import pytest

from tests.cli.border import battles, kinds, on_the_border, season_now
from tests.cli.vale import files
from tests.terminal import PATIENCE, Terminal, spawn


@pytest.fixture
def border(warsim):
    return on_the_border(warsim)


def test_a_whole_battle_on_a_terminal(border):
    with Terminal("battle", "Oakford", "--dice", "defender") as screen:
        opening = screen.expect("Enter for the volley")
        assert "█" in opening
        assert "to win" in opening
        for typed, reply in [
            ("", "rolls 2d6 for damage"),
            ("7 2", "A d6 cannot show 7"),
            ("3 2", "Enter for round 1"),
            ("damage 50", "The heroes did 50 damage to The Red Hand"),
            ("undo", "Taken back"),
            ("kill Ghazra because the ranger shot her", "Ghazra fell, because the ranger shot her"),
            ("surrender", "The Red Hand has taken Oakford"),
            ("undo", "Enter for round 1"),
            ("damage 60", "The day goes to Oakford"),
        ]:
            screen.send(f"{typed}\n")
            screen.expect(reply)
        assert screen.wait() == 0
    assert [one["result"] for one in battles(border)] == ["defender"]
    border("audit", "--rerun")


def test_closing_the_terminal_in_mid_round_loses_nothing(border):
    with Terminal("battle", "Oakford", "--dice", "both") as screen:
        screen.send("damage 7\n\n6 6\n")
        screen.expect("of Oakford rolls 2d6")
    state = border("battle", "--json").json
    assert (state["attacker"]["hp"], state["prompt"]["question"]) == (53, "damage")
    assert border("battle", "--json", "--step", "1 1").json["rounds"][0]["attacker"]["dice"] == [
        6,
        6,
    ]


def test_a_whole_battle_through_a_real_pipe_ends_as_the_unattended_one(border):
    border("order", "Oakford", "fight")
    border("fork", "unattended")
    border("advance", "-t", "unattended")
    with spawn("battle", "Oakford", stdin=subprocess.PIPE) as process:
        process.communicate(b"\n" * 40, timeout=PATIENCE)
    assert process.returncode == 0
    log = border("log", "--json", "-t", "unattended").json_lines
    [unattended] = [one["data"] for one in log if one["kind"] == "battle"]
    border("advance")
    [fought] = battles(border)
    for key in ("attackers", "defenders", "rounds", "left", "result", "broke"):
        assert fought[key] == unattended[key]


def test_the_end_of_input_leaves_the_battle_to_be_picked_up(border):
    assert "Every step is saved" in border("battle", "Oakford", input="damage 9\nnonsense\n").out
    assert "51/60" in border("battle").out
    assert "still open" in border("advance").out
    assert season_now(border) == 0
    border("advance", "--let-run")
    assert (len(battles(border)), season_now(border)) == (1, 1)


def test_the_choices_after_a_battle_can_wait_too(border):
    border("battle", "Oakford", input="surrender\n")
    assert battles(border) == []
    border("battle", "--auto", "--answer", "plunder:the-red-hand=2")
    assert "Dirt" not in border("show", "Oakford").out
    assert "Poor" in border("show", "Oakford").out


def test_the_blows_are_shown_before_a_choice_that_hangs_on_them(border):
    result = border("battle", "Oakford", "--dice", "both", input="\n1 1\n1 1\n\n4 4\n1 1\n")
    assert "So far, The Red Hand did 9 damage" in result.flat
    assert "Sound the reinforcements?" in " ".join(result.err.split())


def test_the_roll_to_hold_says_what_is_added(border):
    steps = "command Brannoc d10 +2 20\ndamage Oakford 17\n\n1 1\n1 1\n\n1 1\n1 1\nno\n"
    # Its 4 HP and half of Brannoc's 20, against 60 less the 5 that his levy did.
    result = border("battle", "Oakford", "--dice", "both", input=steps)
    assert f"Brannoc rolls 2d6 at {2 - (55 - 14)} to hold" in " ".join(result.err.split())


@pytest.mark.parametrize(
    "args",
    [
        ("Mayhill",),
        ("Oakford", "--dice", "mine"),
        ("Oakford", "--step", "damage 3", "--step", "dammage 3"),
        ("Oakford", "--step", "undo"),
        ("Oakford", "--auto", "--answer", "plunder:the-red-hand=9"),
        ("Mayhill", "--attacker", "Mayhill"),
        (),
    ],
    ids=str,
)
def test_a_refused_battle_writes_nothing(border, args):
    before = files()
    assert border("battle", *args, status=2).out == ""
    assert files() == before


def test_a_battle_on_the_spot_costs_no_march(border):
    state = border("battle", "Mayhill", "--attacker", "Oakford", "--json").json
    assert (state["attacker"]["units"][0]["hp"], state["open"]) == (15, True)


@pytest.mark.parametrize(("typed", "season"), [("what\nrun\n", 1), ("\nauto\n", 1), ("q\n", 0)])
def test_advance_on_a_terminal_asks_about_an_open_battle(border, typed, season):
    border("battle", "Oakford")
    with Terminal("advance") as screen:
        screen.expect("The battle at Oakford is still open")
        screen.send(typed)
        assert screen.wait() == 0
    assert (season_now(border), kinds(border).count("battle")) == (season, season)
