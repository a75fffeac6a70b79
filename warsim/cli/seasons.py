"""Printing the news of seasons as they are played."""

from collections.abc import Iterator

from warsim.campaign.play import Halted
from warsim.cli import output
from warsim.cli.options import whereabouts
from warsim.reports.hand import done_page, halted_page
from warsim.reports.news import News
from warsim.reports.page import Text
from warsim.reports.status import heading_json
from warsim.reports.view import Chapter, View

PREVIEW = "That was a preview, and nothing was written. `warsim advance` plays it just so."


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
    preview: bool = False,
) -> None:
    history, name, last = view.journal.history, view.timeline.name, view.season + seasons
    if quiet or as_json:
        played = output.progress(played, seasons, "Season")
    reports, halt = [], None
    try:
        for chapter in played:
            season = chapter.commit.season
            # Only the last season has a next one that is still to come.
            take = history.take_for(name, season + 1) if season == last else None
            news = News([chapter], chapter.after, name, view.remark + " (preview)" * preview, take)
            if chapter.commit.what != "season":
                page = done_page(chapter, [], "")
            elif quiet and season < last:
                continue
            else:
                page = news.page(details=details, everything=everything)
                reports += [news.json()] if as_json else []
            if not as_json:
                with output.already_saved(not preview):
                    output.show(page, more=more or preview or season < last)
    except Halted as halted:
        halt = halted
    if as_json:
        latest = reports[-1] if reports else {**heading_json(view), "news": [], "next": []}
        stopped = halt and {"place": halt.world.name_of(halt.place), "text": halt.message}
        output.show_json({**latest, "seasons": reports, "preview": preview, "stopped": stopped})
    elif halt:
        take = history.take_for(name, halt.world.season + 1)
        output.show(halted_page(halt.world, halt.place, take, whereabouts(view)))
    elif preview:
        output.show([Text(PREVIEW, indent=0)])
