"""Beginning a battle at the table, and settling it when it is over."""

from collections.abc import Sequence
from dataclasses import replace

from warsim.engine.coming import coming
from warsim.engine.hand import war_orders
from warsim.engine.hand.bars import Barred
from warsim.errors import Refusal
from warsim.events.facts.battle import Joined
from warsim.events.facts.hand import Decree, Obeyed, Ordered
from warsim.rules import aid, clash, embattled, peace
from warsim.rules.battle.fight import first_footing
from warsim.rules.battle.lines import field_line, site_of, wall_line
from warsim.rules.battle.tactics import engage
from warsim.rules.battle.wage import Field, Host, decreed
from warsim.rules.opportunity import side_of
from warsim.rules.season import Season
from warsim.world.fray import Fray
from warsim.world.order import Order
from warsim.world.steading import Steading
from warsim.world.unit import Post
from warsim.world.war import Attack
from warsim.world.world import Power, World

Meeting = tuple[Field, Host, Host, Sequence[Attack]]


def join(season: Season, place: Power, attacker: Power | None, because: str | None) -> None:
    """`place` is a steading or, for a battle in the open, a force."""
    if fray := season.before.fray:
        name = season.before.name_of(fray.place)
        raise Refusal(f"The battle at {name} is still open.", "`warsim battle` picks it up.")
    foreseen, take = season.before, season.take
    cause = _spring(season, place, attacker, because) if attacker else None
    field, ours, theirs, attacks = _meeting(season, place, walls_first=attacker is not None)
    lines = engage(season.before, ours.line, theirs.line, field.site)
    if cause is None and field.ground == "walls":
        lines = _as_foreseen(foreseen, take, field, lines)
    causes = [cause, *(season.before.cause(attack.id, "stage") for attack in attacks)]
    fact = Joined(
        ground=field.ground,
        place=field.place,
        attackers=lines[0],
        defenders=lines[1],
        because=because,
    )
    entry = season.record(fact, theirs.power, ours.power, field.place, causes=causes)
    ready, waiting = (first_footing(tuple(post.unit for post in line)) for line in lines)
    entry.add(
        Fray(
            id=season.new_id("battle"),
            ground=field.ground,
            place=field.place,
            site=field.site,
            attacker=ours.power,
            defender=theirs.power,
            attacks=tuple(attack.id for attack in attacks),
            take=take,
            attackers=lines[0],
            defenders=lines[1],
            footings=(ready, waiting),
        )
    )
    for post in lines[1]:
        if post.role == "aid" and post.of not in season.survey.helpers_of(field.place):
            aid.send(season, post.of, field.place, [entry.id], [])


def _spring(season: Season, place: Power, attacker: Power, because: str | None) -> str | None:
    """An attack on the spot: no march is paid for, and no Aid has time to come."""
    under_way = season.survey.attacks_on(place.id)
    own = getattr(attacker, "attack", None)
    if any(not one.raid and (one.id == own or one.attacker == attacker.id) for one in under_way):
        return None
    order = Order(who=attacker.id, verb="attack", target=place.id, override="all")
    entry = season.record(Ordered(order=order, now=True, because=because), attacker.id, place.id)
    season.begin_check()
    try:
        war_orders.attack(season, order, entry.id, on_the_spot=True)
    except Barred as barred:
        raise barred.refusal(season.before.name_of) from None
    season.begin_check()
    if any(
        one.raid and one.attacker == side_of(attacker) for one in season.survey.attacks_on(place.id)
    ):
        name = season.before.called(attacker)
        raise Refusal(
            f"{name} has no troops to fight a battle with.", "`warsim add force` makes some."
        )
    return entry.id


def _meeting(season: Season, place: Power, walls_first: bool) -> Meeting:
    """The first battle that the next season would fight for this place."""
    world, survey = season.before, season.survey
    attacks = [attack for attack in survey.attacks_on(place.id) if not attack.raid]
    for attack in [] if walls_first else attacks:
        for answer in survey.attacks_on(attack.attacker):
            if (
                answer.attacker == place.id
                and attack.stage == answer.stage == "marching"
                and not answer.raid
            ):
                one, other = sorted((attack, answer), key=lambda one: one.attacker)
                road = Field("road", other.origin, survey.routes.middle(one.origin, other.origin))
                return (
                    road,
                    clash.line_of(season, [one]),
                    clash.line_of(season, [other]),
                    (one, other),
                )
    if not attacks:
        for force in world.forces.values():
            if force.at == place.id and any(survey.attacks_on(force.id)):
                return _meeting(season, force, walls_first)
        raise _no_battle(season, place)
    if not isinstance(place, Steading):
        camp = Field("camp", place.at, site_of(world.steadings[place.at]))
        return (
            camp,
            clash.line_of(season, attacks),
            Host(place.id, field_line(world, [place])),
            attacks,
        )
    for one, other in [] if walls_first else embattled.rivals(survey, attacks)[:1]:
        field = Field("rivals", place.id, site_of(place))
        return field, clash.line_of(season, [one]), clash.line_of(season, [other]), (one, other)
    enemies = [attack.attacker for attack in attacks]
    line = wall_line(survey, place, survey.helpers_of(place.id), enemies, heroes=True)
    return (
        Field("walls", place.id, site_of(place)),
        clash.line_of(season, attacks),
        Host(place.id, line),
        attacks,
    )


def _no_battle(season: Season, place: Power) -> Refusal:
    name = season.before.called(place)
    if season.survey.attacks_on(place.id):
        return Refusal(
            f"Only raiders are coming to {name}, and a raid is no battle.",
            "Play it at the table, then say how it went with `warsim outcome`.",
        )
    return Refusal(
        f"No battle is coming to {name}.", "To start one on the spot, add --attacker FORCE."
    )


Lines = tuple[tuple[Post, ...], tuple[Post, ...]]


def _as_foreseen(world: World, take: int, field: Field, lines: Lines) -> Lines:
    """The line-up that next season would bring, so that the odds are those that the news gave.

    It counts the Aid that would come. It is not used if it has troops that are not there yet.
    """

    def troops(attackers: Sequence[Post], defenders: Sequence[Post]) -> list[tuple[str, int]]:
        posts = (*attackers, *defenders)
        return [(one.of, one.unit.hp - one.fortified_hp) for one in posts if one.role == "force"]

    for one in coming(world, take):
        due = (one.ground, one.place) == ("walls", field.place) and one.defenders
        helpers = [world.steadings.get(post.of) for post in one.defenders if post.role == "aid"]
        able = all(helper and not helper.ghost for helper in helpers)
        if due and able and troops(one.attackers, one.defenders) == troops(*lines):
            return one.attackers, one.defenders
    return lines


def cut_short(fray: Fray, outcome: Decree) -> Fray:
    """Ended by decree. The wounds of the rounds that were fought stay."""
    result, broke, _, footings = decreed(fray.footings, len(fray.defenders), outcome)
    return replace(fray, result=result, broke=broke, footings=footings)


def settle(season: Season, fray: Fray) -> None:
    """Its consequences follow by the same rules as those of any battle."""
    world = season.before
    attacks = [world.attacks[id] for id in fray.attacks]
    season.fray = fray
    season.exposed |= {fray.place} if fray.ground == "walls" else set()
    if fray.ground == "road":
        clash.meet(season, *attacks)
    elif fray.ground == "camp":
        clash.hunt(season, fray.defender, attacks)
    elif fray.ground == "rivals":
        clash.duel(season, Field("rivals", fray.place, fray.site), attacks[0], attacks[1], [])
    elif fell := embattled.assault(season, world.steadings[fray.place], attacks):
        peace.end_attacks(season, season.survey.attacks_by(fray.place), "home_fell", fell)
    if fray.ground == "walls" and (order := season.survey.order(fray.place, "fight")):
        season.record(Obeyed(order=order), order.who, causes=[world.cause(order.id)]).remove(
            order.id
        )
