"""A world on the eve of one battle, for the commands that need an attack to be coming."""

from tests.cli.vale import write
from tests.play import commander, force, steading

BORDER = "\n".join(
    [
        'name = "Border"\n[rules]\naggression = 0',
        steading("Oakford", "town, Wealthy, Garrison"),
        steading("Mayhill", "town, Need (grain)"),
        commander("Ghazra", modifier=3),
        force("The Red Hand", at="Oakford", hp=60, commander="Ghazra"),
    ]
)


def on_the_border(warsim):
    """The Red Hand, far too strong to lose, reaches Oakford next season."""
    warsim("new", write("border.toml", BORDER), "--seed", 1)
    warsim("order", "The Red Hand", "attack", "Oakford", "--now")
    return warsim


def kinds(warsim):
    return [event["kind"] for event in warsim("log", "--json").json_lines]


def battles(warsim):
    return [one["data"] for one in warsim("log", "--json").json_lines if one["kind"] == "battle"]


def steading_now(warsim, name):
    return next(one for one in warsim("status", "--json").json["steadings"] if one["name"] == name)


def season_now(warsim):
    return warsim("status", "--json").json["season"]
