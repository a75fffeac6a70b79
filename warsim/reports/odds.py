"""The odds of a battle, with the two lines that would fight it."""

from dataclasses import asdict

from warsim.foresight.matchup import Matchup
from warsim.reports.page import Heading, Page, Table, Text, Title, aside
from warsim.reports.telling.battle import line_table, unit_name
from warsim.reports.telling.told import Names
from warsim.reports.things import Json
from warsim.reports.words import count, percent
from warsim.world.force import Force
from warsim.world.unit import Post
from warsim.world.world import World

BAR = 30


def names_for(world: World, matchup: Matchup) -> Names:
    """Troops that a steading has yet to raise are called what they would be."""
    names = Names(world, world)
    for post in matchup.attackers:
        if post.of not in world.forces:
            home = matchup.attacker.id
            names.seen[post.of] = Force(
                id=post.of,
                origin="standing" if post.unit.best else "levy",
                raised_by=home,
                home=home,
                at=home,
                hp=post.unit.hp,
                max_hp=post.unit.max_hp,
                activity="housed",
            )
    return names


def odds_json(world: World, matchup: Matchup) -> Json:
    names = names_for(world, matchup)

    def line(posts: tuple[Post, ...]) -> list[Json]:
        return [
            {"name": unit_name(names, one), "role": one.role, **asdict(one.unit)} for one in posts
        ]

    return {
        **asdict(matchup.odds),
        "as_is": matchup.as_is,
        "attacker_line": line(matchup.attackers),
        "defender_line": line(matchup.defenders),
    }


def bar(chance: float) -> str:
    return "█" * round(chance * BAR)


def odds_page(world: World, matchup: Matchup, remark: str = "") -> Page:
    names, odds = names_for(world, matchup), matchup.odds
    attacker, defender = names(matchup.attacker.id), names(matchup.defender.id)
    ground = "in the open field" if isinstance(matchup.defender, Force) else "behind its walls"
    yield Title(f"{attacker} against {defender}, {ground}{remark}")
    results = [
        (f"{attacker} wins", odds.attacker),
        (f"{defender} wins", odds.defender),
        ("Stalemate", odds.stalemate),
        ("Both destroyed", odds.both_destroyed),
    ]
    yield Table([], [[label, percent(chance), bar(chance)] for label, chance in results])
    yield Heading("Attackers")
    yield line_table(names, matchup.attackers)
    yield Heading("Defenders")
    if matchup.defenders:
        yield line_table(names, matchup.defenders)
    else:
        yield Text(f"{defender} has no unit to put in a line, and would have to submit.")
    yield from aside(f"{_counted(matchup)} b[2d6] is the best of two dice, and w[2d6] the worst.")


def _counted(matchup: Matchup) -> str:
    if matchup.as_is:
        return "These are the two sides as they stand: no march, and no Aid not yet sent."
    march = "" if matchup.rations is None else f"a march of {count(matchup.rations, 'ration')} and "
    return f"This counts {march}the Aid to be expected; --as-is leaves that out."
