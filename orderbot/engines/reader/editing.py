"""Make one target into what is wished: another number of it, other options, or another dish."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from orderbot.engines.reader.answering import answer, question_for
from orderbot.engines.reader.bench import SECOND_THOUGHTS, Bench, MisfitError, Target
from orderbot.engines.reader.commands import Add
from orderbot.engines.reader.food import Food, Named
from orderbot.engines.reader.items import Item, item_for
from orderbot.engines.reader.naming import PARTLY, choose
from orderbot.engines.reader.pointing import is_settled, takes
from orderbot.ordering.matching.foods import SERVINGS
from orderbot.ordering.words import keys


def edit(
    bench: Bench,
    target: Target,
    to: Food | None,
    count: float | None,
    only: float | None = None,
    *,
    named: Named | None = None,
    may_swap: bool = False,
) -> None:
    """`only` so many of it may be meant. It becomes the `named` dish, or with `may_swap` any that `to` names."""
    only = only if only and only < target.quantity else None
    if to and to.is_named and not named and target.question and question_for(bench, to, count):
        return answer(bench, target, to, only or count)
    if to and not named:
        named = _successor(bench, target, to, only, may_swap=may_swap)
    if target.question and to:
        return _edit_waiting(bench, target, to, count, only, named)
    if to and target.is_new and not (only or bench.message.moods & SECOND_THOUGHTS) and is_settled(bench, target, to):
        bench.cost += 1.5  # one does not ask for chicken and then, in the same breath, for beef
    old = bench.menu.dishes[target.dishes[0]]
    item = item_for(bench, named or Named([old], 0, True), to or Food(), count if named else None)
    item["options"] = [*_giving_way(bench, target, item["options"]), *item["options"]]
    changes = {
        "quantity": item["quantity"] if named and count is not None else count,
        "options": [*item["options"], *(e for p in item.get("parts", ()) for e in (p["name"], *p["options"]))] or None,
        "swap_for": item["name"] if item["name"] != old.name else None,
    }
    if all(each is None for each in changes.values()):
        bench.cost += may_swap  # one does not swap a thing for itself
        return bench.edit("get_cart")
    return bench.edit("change_item", item_name=target.handle, only=only and int(only), **changes)


def _giving_way(bench: Bench, target: Target, picks: Sequence[Item]) -> Iterator[Item]:
    """ "With olives instead" takes off the one topping that was asked for, and "sugar free vanilla" the vanilla."""
    if not target.line or any(pick.get("amount") == "none" for pick in picks):
        return
    asked_for = [each.key for each in target.line.taken if not bench.menu.options[each.key].default]
    for pick in picks:
        own = [key for key in asked_for if key.group == pick.get("group") and bench.menu.groups[key.group].max != 1]
        if len(own) == 1 and all(own[0].name != each["name"] for each in picks):
            is_a_kind_of_it = {*keys(own[0].name)} < {*keys(pick["name"])} and "adding" not in bench.message.moods
            if "instead" in bench.message.moods or (is_a_kind_of_it and target.is_new):
                yield {**own[0]._asdict(), "amount": "none"}


def _successor(bench: Bench, target: Target, to: Food, only: float | None, *, may_swap: bool) -> Named | None:
    """The other dish that the words make it, if they do."""
    menu = bench.menu
    if not to.is_named:  # "a Fanta" is a dish, though it has no name
        return to.alone if may_swap and to.alone and to.alone.dishes and not takes(bench, target, to.wishes) else None
    if not may_swap and (to.wishes or only) and choose(menu, to, target.dishes).is_sure:
        return None
    offered = menu.offered_in(menu.dishes[target.deal.dish]) if target.deal else None
    understood = set() if target.dishes[1:] else {*keys(target.dishes[0])}
    named = choose(menu, to, offered, understood) if may_swap else variety(bench, target, to)
    if not (named and named.dishes):
        raise MisfitError
    bench.cost += 0.5 * (named.cost >= PARTLY)
    return named


def _edit_waiting(
    bench: Bench, target: Target, to: Food, count: float | None, only: float | None, named: Named | None
) -> None:
    if named:
        item = item_for(bench, named, to, count, None if count else target.quantity)
        bench.edit("remove_item", item_name=target.handle)
        bench.edit("add_items", items=[item])
        return
    if count and count != target.quantity and not only:
        bench.edit("change_item", item_name=target.handle, quantity=count)
        target = bench.targets[0]
    answer(bench, target, to, only)


def variety(bench: Bench, target: Target, to: Food) -> Named | None:
    """Its name but for these words, or a deal that holds it: "cod" makes Haddock & Chips into Cod & Chips."""
    menu, name, old = bench.menu, target.dishes[0], {*keys(target.dishes[0])}
    alike = {fit.entry.thing for fit in to.fits if any(word.key in old for word in fit.omitted)}
    deals = {deal.name for deal in menu.deals if deal.name in to.dishes and name in menu.offered_in(deal)}
    named = choose(menu, to, (deals if deals and to.keys <= SERVINGS else alike | deals) - {name}, old)
    return named if named.is_sure and (named.dishes[0].parts or named.cost < PARTLY + 0.3 * len(to.wishes)) else None


def ousted_by(bench: Bench, named: Named) -> Target | None:
    """ "A tea instead" takes the place of the other drink, and so does "no, a tea"."""
    message = bench.message
    is_instead = "instead" in message.moods or "meant" in message.lead
    has_just_gone = len(bench.before.earlier_lines or ()) > len(bench.before.cart.lines)
    if message.lead == {"yes", "but"} and not is_instead:  # "yes but diet coke"
        own = {*keys(named.dishes[0].name)}
        return next((each for each in bench.targets if each.is_a_line and {*keys(each.dishes[0])} < own), None)
    if message.freed or has_just_gone or "adding" in message.moods or not (is_instead or "no" in message.lead):
        return None
    sections = {dish.category for dish in named.dishes}
    earlier = [each for each in bench.targets if each.is_ordered and (message.lead - {"and"} or not each.is_new)]
    alike = [each for each in earlier if bench.menu.dishes[each.dishes[0]].category in sections]
    if same := [each for each in alike if each.dishes == [named.dishes[0].name]]:
        return same[0]
    if not is_instead:
        bench.doubt()
        return earlier[0] if earlier and earlier[0] in alike and "wanting" not in message.lead else None
    rivals = alike or ([] if sum(isinstance(each, Add) for each in message.commands) > 1 else earlier)
    return bench.pick(rivals[:1] if rivals[0].is_new or "meant" in message.lead else rivals) if rivals else None


def take(bench: Bench, target: Target, to: Food | None, count: float | None) -> None:
    """Order a dish that was only talked of: "I'll have two"."""
    food, is_one = to or Food(), len(target.dishes) == 1
    named = choose(bench.menu, food, target.dishes)
    is_wanted = count or food.terms or bench.message.moods & {"wanting", "adding", "yes", "please", "instead"}
    if not (named.dishes and is_wanted):
        raise MisfitError
    if not (is_one or food.terms or (food.wishes and named.is_sure)):
        named = Named(bench.menu.in_order(target.dishes))
    if ousted := ousted_by(bench, named):
        return edit(bench, ousted, food, count, named=named)
    item = item_for(bench, named, replace(food, words=food.words if food.terms else ""), count)
    return bench.edit("add_items", items=[item | {"options": item["options"] or bench.before.discussed_options}])
