"""Orders that a force carries out in camp. Each makes all its checks before it records anything."""

from dataclasses import replace

from warsim.engine.hand.bars import bar
from warsim.engine.hand.war_orders import the_force
from warsim.formats.entries import MAX_HP
from warsim.rules import conscription, regrouping, resources, settling, sortie, training
from warsim.rules.season import Season
from warsim.world.force import Force
from warsim.world.lookup import named, next_name
from warsim.world.order import Order
from warsim.world.scale import MOVES, PLATOON, SCALES
from warsim.world.world import World


def _at_rest(season: Season, order: Order, id: str | None = None) -> Force:
    force = the_force(season, order, id)
    bar(order, "in_the_field", force.attack, who=force.id)
    return force


def drill(season: Season, order: Order, cause: str) -> None:
    force = _at_rest(season, order)
    bar(order, "trained", not force.green)
    bar(order, "already", force.activity == "drilling")
    training.begin_drill(season, force, cause=cause)


def spend(season: Season, order: Order, cause: str) -> None:
    """By override, the GM makes up whatever the force is short of."""
    force = the_force(season, order)
    cost = order.amount or resources.SHARPENING_COST
    bar(order, "too_poor", force.resources < cost, has=force.resources, costs=cost)
    force = replace(force, resources=max(cost, force.resources))
    if order.amount:
        bar(order, "too_large", force.hp + cost * resources.HP_PER_RESOURCE > MAX_HP, most=MAX_HP)
        resources.buy_hp(season, force, cost, cause=cause)
        grown = season.world.forces[force.id]
        if len(force.moves) == len(MOVES) and grown.max_hp > force.max_hp:
            season.notes.append("It has every move already, so more HP bring it nothing new.")
    else:
        bar(order, "sharpened", force.sharpened)
        resources.sharpen(season, force, cause=cause)


def merge(season: Season, order: Order, cause: str) -> None:
    force, other = _at_rest(season, order), _at_rest(season, order, order.target)
    bar(order, "itself", force.id == other.id)
    bar(order, "apart", force.at != other.at)
    bar(order, "mixed", (force.home, force.green) != (other.home, other.green))
    bar(order, "too_large", force.max_hp + other.max_hp > MAX_HP, most=MAX_HP)
    regrouping.merge(season, force, other, cause)


def split(season: Season, order: Order, cause: str) -> None:
    force = _at_rest(season, order)
    max_hp = order.amount or SCALES[order.how or PLATOON.name].hp(force.green)
    least = PLATOON.hp(force.green)
    bar(order, "nothing_left", max_hp >= force.max_hp or force.hp < 2)
    bar(order, "too_small", min(max_hp, force.max_hp - max_hp) < least, least=least)
    _bar_name(season.before, order)
    name = order.new_name or next_name(season.before, season.before.called(force))
    regrouping.split(season, force, max_hp, name, cause)


def _bar_name(world: World, order: Order, own: str | None = None) -> None:
    twin = order.new_name and named(world, order.new_name, ("steadings", "forces"))
    bar(order, "name_taken", twin and twin.id != own, name=order.new_name or "")


def disband(season: Season, order: Order, cause: str) -> None:
    force = the_force(season, order)
    if force.origin == "standing" and force.at_home:
        sortie.stand_down(season, force, cause)
    else:
        conscription.disband(season, force, cause=cause)


def settle(season: Season, order: Order, cause: str) -> None:
    force = _at_rest(season, order)
    site = season.before.steadings[force.at]
    _bar_name(season.before, order, site.id if site.ghost else None)
    settling.settle(season, force, [], cause, order.new_name, garrison=order.how == "garrison")
