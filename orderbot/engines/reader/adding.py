"""A dish that is named is most often ordered. It may also answer a question, replace a dish or just be said again."""

from dataclasses import replace

from orderbot.engines.reader.answering import answer, question_for, take_part
from orderbot.engines.reader.bench import Bench, MisfitError, Remark, Target
from orderbot.engines.reader.commands import Add, Share
from orderbot.engines.reader.dividing import share
from orderbot.engines.reader.editing import edit, ousted_by, variety
from orderbot.engines.reader.food import Food, Named
from orderbot.engines.reader.items import Item, Portions, as_said, item_for
from orderbot.engines.reader.neighbours import RESTATING, dish_named, is_cut_off, may_be_a_wish, next_order
from orderbot.engines.reader.pointing import holds
from orderbot.ordering.items import NEW
from orderbot.ordering.matching.foods import UNSPOKEN
from orderbot.ordering.state import Offer
from orderbot.ordering.words import keys
from orderbot.tools.calls import Call
from orderbot.wording import say


def add(bench: Bench, command: Add) -> None:
    if command.wishes and not command.food.is_strange:
        food = replace(command.food, wishes=(*command.food.wishes, *command.wishes.wishes), alone=None)
        command = replace(command, food=food)
    other_meanings = (_lacking, _heads_a_list, _answers, _browses, _as_a_meal, _in_a_deal)
    if not any(means_else(bench, command) for means_else in other_meanings):
        _order(bench, command)


def _lacking(bench: Bench, command: Add) -> bool:
    """The function says so, with what the menu has that is like it."""
    if command.food.is_strange:
        bench.doubt(1.0 * command.food.is_near)
        item = {"name": command.food.words[:200], "options": as_said(command.wishes.wishes if command.wishes else ())}
        bench.edit("add_items", items=[item | {"quantity": command.number or 1, "answers": NEW}])
    return command.food.is_strange


def _heads_a_list(bench: Bench, command: Add) -> bool:
    """ "Tacos: 2 fish, 1 pork", or "two drinks please, a latte and a mocha"."""
    food = command.food
    if food.wishes or not food.terms or (food.alone and food.alone.is_sure):
        return False
    orders = [each for each in bench.message.commands if isinstance(each, Add) and each.food.start > food.start]
    listed = sum(each.at_least or 1 for each in orders if food.dishes & each.food.dishes)
    if command.at_least:
        is_a_heading = listed == command.at_least > 1 and all(fit.entry.is_shared for fit in food.fits)
    else:
        after = next_order(bench.message.commands, command)
        is_a_heading = bool(after and after.number and food.dishes & after.food.dishes)
    if is_a_heading:
        bench.message.heading = food
    return is_a_heading


def _answers(bench: Bench, command: Add) -> bool:
    """In "rice and egg fried rice" the second does not settle the first, as it does in "2 rice: 1 boiled rice"."""
    message, count = bench.message, command.at_least
    if command.is_more or "adding" in message.lead or not (waiting := question_for(bench, command.food, count)):
        return False
    if waiting.is_new and not (message.divided or (waiting.quantity > 1 and "and" not in message.lead)):
        return False
    message.divided = replace(waiting, quantity=waiting.quantity - (count or waiting.quantity))
    answer(bench, waiting, command.food, count)
    return True


def _browses(bench: Bench, command: Add) -> bool:
    """The name of a section, and nothing else."""
    food = command.food
    is_a_section = any(fit.entry.is_shared for fit in food.fits) and not any(fit.is_complete for fit in food.fits)
    if is_browsing := is_a_section and not food.wishes and list(bench.message.commands) == [Add(food)]:
        bench.calls.append(Call("search_menu", {"query": food.words[:200]}))
    return is_browsing


def _in_a_deal(bench: Bench, command: Add) -> bool:
    """The deal that was named before it."""
    message = bench.message
    is_with = bool(command.goes_with) or (message.is_listing_parts and not command.at_least)
    is_taken = take_part(bench, command.food, command.number, is_with=is_with)
    message.is_listing_parts = is_taken and (is_with or message.is_listing_parts)
    return is_taken


def _as_a_meal(bench: Bench, command: Add) -> bool:
    """ "A zinger meal" is the deal that has that word in its name and room for the dish, and is most like it."""
    if not command.deal:
        return False
    menu, named = bench.menu, dish_named(bench, command)
    own, part = {*keys(named.dishes[0].name)}, item_for(bench, named, command.food, None)
    offering = (deal for deal in menu.deals if named.dishes[0].name in menu.offered_in(deal))
    likeness = {
        deal.name: len(own & said) for deal in offering if {*keys(command.deal)} <= (said := {*keys(deal.name)})
    }
    if not (deals := [name for name in likeness if likeness[name] == max(likeness.values())]):
        raise MisfitError
    item = {"name": command.deal, "among": deals} if deals[1:] else {"name": deals[0]}
    parts = [{"name": part["name"], "options": part["options"]}]
    bench.edit("add_items", items=[{**item, "parts": parts, "quantity": command.number or 1, "answers": NEW}])
    return True


def _order(bench: Bench, command: Add) -> None:
    message, food, count, named = bench.message, command.food, command.number, dish_named(bench, command)
    last = message.divided or next(iter(bench.targets), None)
    if (
        count
        and last
        and last.line
        and (message.divided or not named.is_sure)
        and (other := variety(bench, last, food))
    ):
        has_room = last.quantity >= count if message.divided else last.quantity > count and not message.lead
        if has_room and not command.is_more and {*keys(last.dishes[0])} - UNSPOKEN < {*keys(other.dishes[0].name)}:
            return share(bench, Share(food, count))  # "2 sausages, 1 battered"
        named = other if last.is_new and not named.is_sure else named  # "3 beef patties, 2 chicken"
    if last and not named.is_sure and _says_which(bench, command, last) and (other := variety(bench, last, food)):
        return edit(bench, last, food, None, named=other)
    if may_be_a_wish(bench, command, named) or is_cut_off(bench, command):
        named = named._replace(is_sure=False)
    if ousted := ousted_by(bench, named):
        return edit(bench, ousted, food, count, named=named)
    item = _item(bench, command, named)
    if (same := _said_before(bench, command, named)) and _restates(bench, command, same, item["quantity"]):
        return None
    return bench.edit("add_items", items=[item])


def _item(bench: Bench, command: Add, named: Named) -> Item:
    """If the count makes no whole portions, each answer to "how many" keeps the dish's wishes."""
    try:
        return item_for(bench, named, command.food, _count(bench, command), command.portions)
    except MisfitError as misfit:
        for count in (1, 2, 3) if misfit.args else ():
            call = ("add_items", {"items": [item_for(bench, named, command.food, None, count)]})
            bench.offers.append(Offer(label=say(Portions(count, named.dishes[0].name)), calls=[call]))
        raise


def _says_which(bench: Bench, command: Add, last: Target) -> bool:
    """ "Sorry, the vegan one", or "beef" after a "chow mein" that was taken for the plain one."""
    if not last.line or last.is_new or command.at_least or command.is_more or "adding" in bench.message.moods:
        return False
    return bool(command.definite or "meant" in bench.message.lead or UNSPOKEN.intersection(keys(last.dishes[0])))


def _count(bench: Bench, command: Add) -> float | None:
    """ "2 curries with rice" may be one rice or two, so it is one until the customer says."""
    if command.number is not None:
        return command.number
    if command.goes_with and (hosts := bench.targets[:1]) and hosts[0].quantity > 1:
        bench.is_sure &= command.goes_with == "each"
        return hosts[0].quantity if command.goes_with == "each" else None
    return bench.message.freed or None if "instead" in bench.message.moods and not command.article else None


def _said_before(bench: Bench, command: Add, named: Named) -> Target | None:
    """The line that may only be said again or put right: "so that's 2 teas", "I forgot rice, add one boiled rice"."""
    message = bench.message
    if command.is_more or command.goes_with or not named.is_sure:
        return None
    same = [each for each in bench.targets if each.is_a_line and each.dishes == [named.dishes[0].name]]
    if _was_only_mentioned(bench, command) and same[:1] == bench.targets[:1]:
        return next(iter(same), None)
    is_repeated = message.lead & {"correcting", "summing"} or (command.definite and "and" not in message.lead)
    same = [each for each in same if is_repeated or not each.is_new]
    same.sort(key=lambda each: not all(holds(bench, each, wish) for wish in command.food.wishes))
    return same[0] if same and "adding" not in message.moods else None


def _was_only_mentioned(bench: Bench, command: Add) -> bool:
    last = bench.message.last
    return (
        isinstance(last, Add)
        and not (last.at_least or last.food.wishes or command.food.wishes)
        and bool(command.at_least)
    )


def _restates(bench: Bench, command: Add, same: Target, quantity: float) -> bool:
    message, wishes = bench.message, Food(wishes=command.food.wishes)
    if message.kept is not None:
        message.kept.append(same)
    if all(holds(bench, same, wish) for wish in wishes.wishes) and (quantity == same.quantity or not command.at_least):
        is_expected = same.is_new or message.moods & {"summing", "yes", "detail", "only"}
        bench.doubt(0, None if is_expected else Remark("already_in"))
        bench.edit("get_cart")
    elif message.moods & RESTATING or _was_only_mentioned(bench, command) or not (command.at_least or message.lead):
        edit(bench, same, wishes, quantity if command.number else None)
    else:
        return False
    return True
