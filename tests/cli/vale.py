"""A small world that is sure to go to war, and ways to look at what a command did."""

from pathlib import Path

VALE = """
name = "The Vale"

[[steading]]
name = "Irongate"
size = "keep"
tags = "Moderate, Steady, Legion, Enmity (Pigton)"
commander = "Marshal Oda"

[[steading]]
name = "Pigton"
size = "town"
tags = "Wealthy, Growing, Guard, Need (Food), Oath (Graybark), Enmity (Rum River)"

[[steading]]
name = "Graybark"
size = "town"
tags = "Garrison, Resource (timber), Trade (Rum River), Enmity (Irongate)"

[[steading]]
name = "Rum River"
tags = "Watch, Need (timber), Enmity (Pigton)"

[[road]]
between = ["Irongate", "Pigton"]
rations = 2

[[road]]
between = ["Pigton", "Graybark"]
rations = 2

[[road]]
between = ["Graybark", "Rum River"]
rations = 1.5

[[commander]]
name = "Marshal Oda"
die = 10
modifier = 1

[[force]]
name = "The Red Hand"
scale = "army"
at = "Rum River"
enmity = ["Graybark"]
"""
SEASONS = 6
JOURNAL = Path("journals/vale.warsim")

LOOKS = [
    ("news",),
    ("news", "--details", "--season", 2),
    ("status",),
    ("status", "--tags"),
    ("show", "Pigton"),
    ("show", "The Red Hand", "--coin"),
    ("show", "Marshal Oda"),
    ("log", "--details"),
    ("why", "Pigton"),
    ("why", "Pigton", "prosperity", "--all"),
    ("why", "Irongate", "Pigton"),
    ("rules",),
    ("rules", "battle"),
    ("rules", "settings"),
    ("odds", "Irongate", "Graybark", "--season", 0),
    ("odds", "Irongate", "The Red Hand", "--as-is", "--season", 0),
    ("orders",),
    ("party",),
    ("advance", "--preview"),
    ("timelines",),
    ("diff", "main@0", "main"),
    ("replay", "--details"),
    ("audit", "--rerun"),
    ("world", "list"),
    ("world", "check", "vale.toml"),
]
"""Commands that change nothing."""
DEEDS = [
    ("demo",),
    ("new", "starter"),
    ("advance", 2),
    ("edit", "Pigton", "+Arcane", "--because", "a wizard has come"),
    ("add", "force", "Free Company", "--scale", "battalion", "--at", "Pigton"),
    ("add", "commander", "Brannoc", "--player"),
    ("remove", "Rum River"),
    ("rename", "Pigton", "Hamton"),
    ("note", "The thief has the duke's seal"),
    ("order", "Irongate", "hold", "still"),
    ("protect", "Pigton"),
    ("control", "Pigton"),
    ("party", "Pigton"),
    ("fork", "what-if"),
    ("switch", "main"),
    ("undo", 2),
    ("backup", "-o", "vale.jsonl"),
    ("world", "export", "-o", "now.toml"),
    ("world", "generate", "--steadings", 5, "--seed", 1, "-o", "made.toml"),
    ("world", "copy", "starter"),
]


def typed(args):
    return " ".join(map(str, args))


def files():
    """All that the working folder holds."""
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name
