"""`warsim battle`: the GM's screen while a battle is fought at the table."""

import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from warsim.campaign.act import act, fight_step, perform
from warsim.cli import output
from warsim.cli.acting import Answers, Because
from warsim.cli.options import (
    AsJson,
    JournalFile,
    TimelineName,
    complete_name,
    flag,
    name_argument,
    viewing,
    whereabouts,
)
from warsim.cli.prompts import Asker, Quit, complain, read_answers, read_line
from warsim.engine.fray import rounds
from warsim.errors import Refusal
from warsim.reports import fray as report
from warsim.reports.hand import done_page
from warsim.reports.log import event_json
from warsim.reports.page import Command, Gap, Page, Text
from warsim.reports.status import heading_json
from warsim.reports.telling.sentence import sentence, working
from warsim.reports.telling.told import tell
from warsim.reports.things import Json
from warsim.reports.view import Chapter, View
from warsim.world.fray import Fray
from warsim.world.lookup import power_named
from warsim.world.names import fold
from warsim.world.world import World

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
        session = Session(view, as_json)
        session.begin(" ".join(place or ()), attacker, because)
        scripted = [*([f"dice {dice}"] if dice else []), *(steps or ())]
        for typed in [*scripted, *(["auto"] if auto else [])]:
            if session.fray.result is None or typed != "auto":
                session.take(typed)
        asking = not (steps or auto or (as_json and sys.stdin and sys.stdin.isatty()))
        if asking:
            session.converse()
        if session.world.fray and session.fray.result:
            session.settle(read_answers(answers), asking and not session.hurried)
        session.end()


class Session:
    def __init__(self, view: View, as_json: bool) -> None:
        self.view, self.as_json = view, as_json
        self.journal, self.timeline = view.journal, view.timeline.name
        self.hurried = False
        """The GM has typed auto, and wants no more questions."""
        self._last: Json | None = None
        self._events: list[Json] = []

    @property
    def world(self) -> World:
        return self.journal.world_at(self.journal.history.timeline(self.timeline).head)

    @property
    def fray(self) -> Fray:
        if (fray := self.world.fray) is None:
            raise Refusal("No battle is open.", "`warsim battle PLACE` begins one.")
        return fray

    def show(self, page: Page, *, more: bool = True) -> None:
        """With --json it goes to standard error, for whoever may be answering."""
        output.show(page, err=self.as_json, more=more)

    def begin(self, place: str, attacker: str | None, because: str | None) -> None:
        world = self.world
        place = place or (not world.fray and world.calendar.party) or ""
        if place and not (world.fray and power_named(world, place).id in _sides(world.fray)):
            inputs = act("join", [place, *([attacker] if attacker else [])], because)
            self._note(perform(self.journal, self.timeline, inputs, what="battle").chapter)
        world, fray = self.world, self.fray
        self.show(
            [*report.opening_page(world, fray, self.view.remark), *report.screen(world, fray)]
        )

    def take(self, typed: str) -> None:
        said, _, because = typed.partition(" because ")
        words = said.replace('"', " ").split()
        if fold(said) in ("help", "?"):
            self.show(report.help_page(self.fray))
        elif fold(said) in ("undo", "u"):
            self._undo()
        else:
            chapter = fight_step(self.journal, self.timeline, words, because).chapter
            self.hurried = fold(said) in ("auto", "run")
            self._note(chapter)
            if page := [*_narrated(chapter)]:
                self.show([*page, Gap(), *report.screen(self.world, self.fray)])

    def _undo(self) -> None:
        head = self.journal.history.timeline(self.timeline).head
        if head.inputs.get("command") != "step":
            raise Refusal("There is no step to take back here.", "Quit, and use `warsim undo`.")
        self.journal.undo(self.timeline)
        self.show([Text("Taken back.", indent=0), *report.screen(self.world, self.fray)])

    def converse(self) -> None:
        while self.fray.result is None:
            prompt = rounds.pending(self.world, self.fray)
            output.show([Text(report.question(self.world, self.fray, prompt), indent=0)], err=True)
            typed = read_line()
            if typed is None or fold(typed) in ("q", "quit", "exit"):
                return
            try:
                self.take(typed)
            except Refusal as refusal:
                complain(refusal)
                self.journal.refresh()

    def settle(self, answers: dict[str, str], ask: bool) -> None:
        self._last = report.fray_json(self.world, self.fray)
        asker = Asker("") if ask else None
        inputs = {**act("settle"), "answers": answers}
        try:
            chapter = perform(self.journal, self.timeline, inputs, what="battle", ask=asker).chapter
        except Quit:
            return
        self._note(chapter)
        self.show([Gap(), *done_page(chapter, [], self.view.remark)], more=False)

    def end(self) -> None:
        world = self.world
        if self.as_json:
            state = report.fray_json(world, world.fray) if world.fray else self._last or {}
            json = {**heading_json(self.view), **state, "open": bool(world.fray)}
            output.show_json({**json, "events": self._events})
        elif world.fray:
            again = Command(f"warsim battle{whereabouts(self.view)}")
            self.show(
                [Text("Every step is saved. To pick the battle up:", indent=0), again], more=False
            )

    def _note(self, chapter: Chapter) -> None:
        self._events += map(event_json, tell(chapter, chapter.after)) if self.as_json else ()


def _sides(fray: Fray) -> set[str]:
    return {fray.place, fray.attacker, fray.defender}


def _narrated(chapter: Chapter) -> Iterator[Text]:
    for told in tell(chapter, chapter.after):
        if told.event.kind != "battle_answer":
            yield Text(sentence(told), indent=0)
            if reckoned := working(told):
                yield Text(reckoned, faint=True)
