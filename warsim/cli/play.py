"""Commands that move time on."""

from typing import Annotated

import typer

from warsim.campaign import play
from warsim.cli.options import AsJson, Details, Everything, JournalFile, TimelineName, flag, viewing
from warsim.cli.seasons import report_seasons

app = typer.Typer()
PANEL = "Play"


@app.command(rich_help_panel=PANEL)
def advance(
    seasons: Annotated[int, typer.Argument(metavar="[N]", help="How many seasons.")] = 1,
    reroll: Annotated[bool, flag("--reroll", "Use new dice, to get another outcome.")] = False,
    quiet: Annotated[bool, flag("--quiet", "Print the news of the last season only.")] = False,
    details: Details = False,
    everything: Everything = False,
    journal: JournalFile = None,
    timeline: TimelineName = None,
    as_json: AsJson = False,
) -> None:
    """Play the next season, and print its news."""
    with viewing(journal, timeline) as view:
        played = play.advance(view.journal, view.timeline.name, seasons, reroll=reroll)
        report_seasons(
            view,
            played,
            seasons,
            quiet=quiet,
            as_json=as_json,
            details=details,
            everything=everything,
        )
