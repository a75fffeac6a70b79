"""`warsim battle`."""

import sys
from typing import Annotated

import typer

from warsim.cli.acting import Answers, Because
from warsim.cli.options import (
    AsJson,
    JournalFile,
    TimelineName,
    complete_name,
    flag,
    name_argument,
    viewing,
)
from warsim.cli.prompts import read_answers
from warsim.cli.sitting import Sitting

app = typer.Typer()


@app.command(rich_help_panel="Play")
def battle(
    place: Annotated[
        list[str] | None, name_argument("[PLACE]", "Not needed to pick one up.")
    ] = None,
    attacker: Annotated[
        str | None,
        typer.Option(metavar="FORCE", help="Start one on the spot.", autocompletion=complete_name),
    ] = None,
    dice: Annotated[
        str | None, typer.Option(metavar="SIDE", help="Type real dice: attacker, defender or both.")
    ] = None,
    steps: Annotated[
        list[str] | None,
        typer.Option("--step", metavar="TEXT", help="Take these steps, and ask for no others."),
    ] = None,
    auto: Annotated[bool, flag("--auto", "Then take every suggestion, to the end.")] = False,
    answers: Answers = None,
    because: Because = None,
    journal: JournalFile = None,
    timeline: TimelineName = None,
    as_json: AsJson = False,
) -> None:
    """Fight a battle at the table, round by round."""
    with viewing(journal, timeline) as view:
        sitting = Sitting(view, as_json, read_answers(answers))
        script = [*([f"dice {dice}"] if dice else []), *(steps or ()), *(["auto"] if auto else [])]
        sitting.begin(" ".join(place or ()), attacker, because, script)
        sitting.go_on(asking=not (steps or auto or (as_json and sys.stdin and sys.stdin.isatty())))
        sitting.end()
