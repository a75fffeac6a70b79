"""Commands that look ahead."""

from typing import Annotated

import typer

from warsim.cli import output
from warsim.cli.options import (
    AsJson,
    JournalFile,
    PastSeason,
    TimelineName,
    flag,
    name_argument,
    viewing,
)
from warsim.foresight.matchup import matchup
from warsim.reports.odds import odds_json, odds_page

app = typer.Typer()
PANEL = "Foresee"


@app.command(rich_help_panel=PANEL)
def odds(
    attacker: Annotated[str, name_argument("ATTACKER", "A force, or a steading and its troops.")],
    defender: Annotated[str, name_argument("DEFENDER", "A steading, or a force in the open.")],
    as_is: Annotated[bool, flag("--as-is", "Count no march, and no Aid not yet sent.")] = False,
    season: PastSeason = None,
    journal: JournalFile = None,
    timeline: TimelineName = None,
    as_json: AsJson = False,
) -> None:
    """Work out the exact odds of a battle."""
    with viewing(journal, timeline, season) as view:
        world = view.world
        battle = matchup(
            world, view.power(attacker), view.power(defender), as_is=as_is, take=view.next_take
        )
        output.answer(
            as_json, lambda: odds_json(world, battle), lambda: odds_page(world, battle, view.remark)
        )
