"""Printing the news of seasons as they are played."""

from collections.abc import Iterator

from warsim.cli import output
from warsim.reports.news import News
from warsim.reports.view import Chapter, View


def report_seasons(
    view: View,
    played: Iterator[Chapter],
    seasons: int,
    *,
    as_json: bool,
    quiet: bool = False,
    details: bool = False,
    everything: bool = False,
    more: bool = False,
) -> None:
    journal, name, last = view.journal, view.timeline.name, view.season + seasons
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
