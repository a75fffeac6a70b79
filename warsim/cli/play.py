"""Commands that move time on."""

from collections.abc import Iterator
from typing import Annotated

import typer

from warsim.campaign import play
from warsim.cli import output
from warsim.cli.options import AsJson, Details, Everything, JournalFile, TimelineName, flag, viewing
from warsim.reports.news import News
from warsim.reports.view import View

app = typer.Typer()
PANEL = "Play"


@app.command(rich_help_panel=PANEL)
def advance(
    seasons: Annotated[int, typer.Argument(metavar="[N]", help="How many seasons.")] = 1,
    quiet: Annotated[bool, flag("--quiet", "Print the news of the last season only.")] = False,
    details: Details = False,
    everything: Everything = False,
    journal: JournalFile = None,
    timeline: TimelineName = None,
    as_json: AsJson = False,
) -> None:
    """Play the next season, and print its news."""
    with viewing(journal, timeline) as view:
        report_seasons(
            view, seasons, quiet=quiet, as_json=as_json, details=details, everything=everything
        )


def report_seasons(
    view: View,
    seasons: int,
    *,
    as_json: bool,
    quiet: bool = False,
    details: bool = False,
    everything: bool = False,
    more: bool = False,
) -> None:
    journal, name, last = view.journal, view.timeline.name, view.season + seasons
    played = play.advance(journal, name, seasons)
    if quiet or as_json:
        played = output.progress(played, seasons, "Season")

    def all_news() -> Iterator[News]:
        for chapter in played:
            season = chapter.commit.season
            # Only the last season has a next one that is still to come.
            take = journal.history.take_for(name, season + 1) if season == last else None
            if season == last or not quiet:
                yield News([chapter], chapter.after, name, view.remark, take)

    if as_json:
        reports = [news.json() for news in all_news()]
        output.show_json({**reports[-1], "seasons": reports})
        return
    try:
        for news in all_news():
            page = news.page(details=details, everything=everything)
            output.show(page, more=more or news.world.season < last)
    except output.HungUp:
        # `advance 8 | head` still means eight seasons.
        for _ in played:
            pass
        raise
