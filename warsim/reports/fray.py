"""The GM's screen for a battle at the table."""

from dataclasses import asdict

from warsim.engine.fray import heroics, leading, redrawing, rounds
from warsim.engine.fray.rounds import Prompt
from warsim.engine.fray.step import heroes_side
from warsim.reports.page import Gap, Heading, Page, Table, Text, Title
from warsim.reports.telling.battle import line_table, unit_name
from warsim.reports.telling.sentence import opening
from warsim.reports.telling.told import Names
from warsim.reports.things import Json
from warsim.reports.words import percent, series
from warsim.rules.battle import steps
from warsim.rules.battle.lines import lineup
from warsim.rules.battle.odds import Odds, spread
from warsim.world.fray import SIDES, Fray
from warsim.world.world import World

BAR = 24
HELP = (
    ("Enter", "fight the next round, or take the suggestion"),
    ("damage SIDE N", "the heroes hurt a side; no armor comes off"),
    ("heal SIDE N", "heal its front unit"),
    ("bonus SIDE N", "add to its next strike, or take away"),
    ("kill SIDE", "its commander falls"),
    ("command NAME", "a hero takes command; for a new one, add as in d10 +2 22"),
    ("reserve SIDE", "its front unit can sound the reinforcements once more"),
    ("retreat SIDE", "it gives up the fight; Berserkers must be talked into it"),
    ("surrender SIDE", "it gives up the fight, whoever it is"),
    ("dice SIDE", "type that side's dice from now on; or both, or none"),
    ("auto", "let the tool fight the rest"),
    ("undo", "take back the last step"),
    ("quit", "leave; `warsim battle` picks it up again"),
)


def live_odds(world: World, fray: Fray) -> Odds:
    """From the last full round, if every suggestion is taken from there on."""
    if fray.result:
        return Odds(**{str(fray.result): 1.0})
    return spread(lineup(world, fray.attackers, fray.defenders), fray.footings, fray.number).odds


def _hp(fray: Fray, prompt: Prompt | None) -> list[tuple[int, ...]]:
    hosts = rounds.fighters(fray)
    return list(prompt.hp) if prompt else [steps.hp_left(host.line, host.side) for host in hosts]


def options(world: World, fray: Fray) -> list[str]:
    """What can be typed between rounds."""
    turtles = [
        f"turtle {SIDES[side]}{' off' if redrawing.turtled(fray, side) else ''}"
        for side in leading.turtlers(world, fray)
    ]
    special = [*turtles, *(["miss"] if heroics.stewing(fray) else [])]
    return [*special, "damage", "heal", "bonus", "kill", "command", "retreat", "surrender"]


def question(world: World, fray: Fray, prompt: Prompt | None) -> str:
    if prompt is None:
        number = rounds.next_round(fray)
        coming = f"round {number}" if number else "the volley"
        return f"Enter for {coming}, or: {', '.join(options(world, fray))}, undo, quit, help."
    front = next((at for at, hp in enumerate(prompt.hp[prompt.side]) if hp), 0)
    who = unit_name(Names(world, world), fray.line(prompt.side)[front])
    if prompt.dice:
        what = {
            "damage": "damage",
            "swing": "its commander's bonus",
            "ambush_die": "its ambush",
            "stew": "its Troll Blood Stew",
            "reserve": "its reinforcements",
        }.get(prompt.what)
        if prompt.modifier is not None:
            leader = world.name_of(fray.line(prompt.side)[front].commander or "")
            roll = f"{leader} rolls 2d6 at {prompt.modifier:+} to hold the line, and needs 7"
            return f"The troops waver. {roll}. Type the dice alone, or Enter to roll."
        return opening(
            f"{who} rolls {prompt.dice[0]}d{prompt.dice[1]} for {what}. Type it, or Enter to roll."
        )
    own, enemy = (
        " and ".join(map(str, prompt.strikes[at].dice)) for at in (prompt.side, 1 - prompt.side)
    )
    asks = {
        "ambush": "can spring its ambush now, or keep it. Spring it?",
        "reinforce": f"is down to {prompt.hp[prompt.side][front]} HP. Sound the reinforcements?",
        "reroll": f"rolled {own}, and the enemy {enemy}. Use its one re-roll?",
    }[prompt.what]
    return opening(f"{who} {asks} ({series(prompt.options, 'or')}; Enter for {prompt.suggestion})")


def battle_name(world: World, fray: Fray) -> str:
    where = {"walls": "at", "road": "on the road to"}.get(fray.ground, "outside")
    return f"The battle {where} {world.name_of(fray.place)}"


def opening_page(world: World, fray: Fray, remark: str) -> Page:
    names = Names(world, world)
    yield Title(f"{battle_name(world, fray)}{remark}")
    for side, power in enumerate((fray.attacker, fray.defender)):
        yield Text(f"The {SIDES[side]}: {names(power)}", indent=0)
        yield line_table(names, fray.line(side))
        yield Gap()


def screen(world: World, fray: Fray, prompt: Prompt | None = None) -> Page:
    """Both sides' HP as bars, and the odds as they now stand."""
    names, odds, left = Names(world, world), live_odds(world, fray), _hp(fray, prompt)
    most = max(sum(post.unit.max_hp for post in fray.line(side)) for side in (0, 1))
    rows = []
    for side, (power, chance) in enumerate(
        ((fray.attacker, odds.attacker), (fray.defender, odds.defender))
    ):
        hp, full = sum(left[side]), sum(post.unit.max_hp for post in fray.line(side))
        filled, length = (-(-BAR * value // most) for value in (hp, full))
        bar = "█" * filled + "░" * (length - filled)
        wins = "" if fray.result or prompt else f"{percent(chance)} to win"
        rows.append([names(power), bar, f"{hp}/{full}", wins])
    yield Table([], rows)
    if fray.result:
        yield Gap()
        yield Text(_ending(fray, names), indent=0)
    elif odds.stalemate >= 0.05 and not prompt:
        yield Text(f"The chance of a stalemate is {percent(odds.stalemate)}.", faint=True)


def blows_page(world: World, fray: Fray, prompt: Prompt) -> Page:
    """In the middle of a round, the blows that have landed, so that the GM can choose by them."""
    names = Names(world, world)
    blows = (
        f"{unit_name(names, fray.line(side)[strike.front])} did {strike.damage} damage"
        for side, strike in enumerate(prompt.strikes)
    )
    yield Text(f"So far, {', and '.join(blows)}.", indent=0)
    yield from screen(world, fray, prompt)


def _ending(fray: Fray, names: Names) -> str:
    if fray.result in ("stalemate", "both_destroyed"):
        return (
            "Ten rounds, and neither gives way."
            if fray.result == "stalemate"
            else "Nobody is left."
        )
    winner, loser = (fray.attacker, fray.defender)[:: 1 if fray.result == "attacker" else -1]
    fate = "have broken" if fray.broke else "are scattered"
    return f"The troops of {names.the(loser)} {fate}. The day goes to {names.the(winner)}."


def help_page(world: World, fray: Fray) -> Page:
    turtle = [("turtle SIDE", "dwarves form it, or give it up, before the first blow")]
    stew = [("miss", "a player rolled 6 or less: the trolls' stew heals 2")]
    special = turtle * bool(leading.turtlers(world, fray)) + stew * bool(heroics.stewing(fray))
    yield Heading("At the table")
    yield Table([], [*HELP[:-3], *special, *HELP[-3:]])
    heroes = world.name_of((fray.attacker, fray.defender)[heroes_side(world, fray)])
    yield Text(
        f"SIDE is attacker, defender or a name. Without one, help goes to {heroes} and harm to "
        'its enemy. End any step with "because ..." to put the story in the journal.',
        faint=True,
    )


def fray_json(world: World, fray: Fray) -> Json:
    prompt, names = None if fray.result else rounds.pending(world, fray), Names(world, world)
    left = _hp(fray, prompt)
    sides: Json = {
        SIDES[side]: {
            "name": names(power),
            "hp": sum(left[side]),
            "units": [
                {"name": unit_name(names, post), "hp": hp, "max_hp": post.unit.max_hp}
                for post, hp in zip(fray.line(side), left[side], strict=True)
            ],
        }
        for side, power in enumerate((fray.attacker, fray.defender))
    }
    asked = (
        {
            "question": prompt.what if prompt else "round",
            "text": question(world, fray, prompt),
            "options": list(prompt.options) if prompt else options(world, fray),
            "suggestion": prompt.suggestion if prompt else "go",
        }
        if not fray.result
        else None
    )
    return {
        "place": names(fray.place),
        **sides,
        "rounds": [asdict(one) for one in fray.rounds],
        "odds": asdict(live_odds(world, fray)),
        "result": fray.result,
        "prompt": asked,
    }
