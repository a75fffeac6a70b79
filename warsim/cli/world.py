"""Commands for world files."""

from pathlib import Path
from typing import Annotated

import typer

from warsim.campaign.start import pick_seed
from warsim.cli import output
from warsim.cli.files import Force, OutputFile, write_new
from warsim.cli.options import (
    FOUND_FAULT,
    AsJson,
    JournalFile,
    PastSeason,
    Seed,
    TimelineName,
    viewing,
)
from warsim.formats.remarks import BadWorld
from warsim.formats.shipped import locate_world, shipped_worlds
from warsim.formats.text import read_text
from warsim.formats.world_file import read_world
from warsim.formats.world_writer import write_world
from warsim.reports import worlds
from warsim.reports.page import Command, Heading, Page, Table, Text, aside
from warsim.reports.words import argument
from warsim.world.world import World

app = typer.Typer()
commands = typer.Typer(help="Write, check and convert world files.", no_args_is_help=True)
app.add_typer(commands, name="world", rich_help_panel="Start")

WorldName = Annotated[
    str, typer.Argument(metavar="FILE", help="A world file, or the name of a shipped world.")
]


@commands.command("list")
def list_worlds(as_json: AsJson = False) -> None:
    """List the worlds that come with warsim."""
    found = {name: read_world(path).world for name, path in shipped_worlds().items()}
    rows = [
        [name, str(len(world.steadings)), f"{world.calendar.name}. {world.calendar.notes or ''}"]
        for name, world in found.items()
    ]
    hint = "`warsim new NAME` plays one. `warsim world copy starter` gives you one to rewrite."
    output.answer(
        as_json,
        lambda: {
            "worlds": [{"name": name, **worlds.world_json(one)} for name, one in found.items()]
        },
        lambda: [Table(["Name", "Steadings", ""], rows, indent=0), *aside(hint)],
    )


@commands.command()
def check(file: WorldName, as_json: AsJson = False) -> None:
    """Find every mistake in a world file."""
    try:
        reading = read_world(locate_world(file))
    except BadWorld as bad:
        result = {"ok": False, "mistakes": worlds.remarks_json(bad.mistakes), "notes": []}
        page = [Text(bad.message, indent=0), *worlds.remarks_page(bad.mistakes)]
        output.answer(as_json, lambda: result, lambda: page)
        raise typer.Exit(FOUND_FAULT) from None
    world, notes = reading.world, reading.notes
    page = [Text(f"{world.calendar.name} is ready to play: {worlds.contents(world)}.", indent=0)]
    if notes:
        page += [Heading("Worth a look"), *worlds.remarks_page(notes)]
    result = {"ok": True, "mistakes": [], "notes": worlds.remarks_json(notes)}
    output.answer(as_json, lambda: {**result, **worlds.world_json(world)}, lambda: page)


@commands.command()
def copy(
    name: WorldName, out: OutputFile = None, force: Force = False, as_json: AsJson = False
) -> None:
    """Copy a shipped world, comments and all, to make it your own."""
    source = locate_world(name)
    path = write_new(out or source.name, read_text(source), force)
    written(read_world(source).world, path, as_json)


@commands.command()
def generate(
    steadings: Annotated[int, typer.Option(metavar="N", help="From 3 to 10,000.")] = 12,
    seed: Seed = None,
    out: OutputFile = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Make up a region by Dungeon World's recipes."""
    from warsim.formats.generator import generate_world
    from warsim.world.names import slug

    seed = pick_seed(seed)
    world = generate_world(steadings, seed)
    text = write_world(
        world, f"Made by: warsim world generate --steadings {steadings} --seed {seed}"
    )
    path = write_new(out or f"{slug(world.calendar.name)}.toml", text, force)
    written(world, path, as_json, seed=seed)


@commands.command()
def export(
    out: OutputFile = None,
    season: PastSeason = None,
    force: Force = False,
    journal: JournalFile = None,
    timeline: TimelineName = None,
    as_json: AsJson = False,
) -> None:
    """Write any season of a campaign as a world file."""
    with viewing(journal, timeline, season) as view:
        world = view.world
        text = write_world(world, f"{view.title()}, after season {view.season}")
        path = write_new(out or f"{view.journal.path.stem}-{view.season}.toml", text, force)
    written(world, path, as_json, season=world.season)


def written(world: World, path: Path, as_json: bool, **more: object) -> None:
    def page() -> Page:
        yield Text(f"Wrote {world.calendar.name} to {path}: {worlds.contents(world)}.", indent=0)
        yield Text("Change it as you like in any text editor. To play it:", indent=0)
        yield Command(f"warsim new {argument(str(path))}")

    output.answer(as_json, lambda: {"file": str(path), **more, **worlds.world_json(world)}, page)
