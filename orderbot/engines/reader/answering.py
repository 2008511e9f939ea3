"""Give an answer to a dish that waits for one, and a deal the dishes that it lacks."""

from dataclasses import replace

from orderbot.engines.reader.bench import Bench, MisfitError, Target
from orderbot.engines.reader.commands import Line
from orderbot.engines.reader.food import Food, Named
from orderbot.engines.reader.items import Item, item_for, wished
from orderbot.engines.reader.naming import PARTLY, choose
from orderbot.engines.reader.options import groups_in
from orderbot.engines.reader.pointing import one_of
from orderbot.ordering.dishes import OptionId
from orderbot.ordering.questions import Question
from orderbot.ordering.words import keys

_MOST_OF_EACH = 4


def question_for(bench: Bench, food: Food, count: float | None) -> Target | None:
    """The waiting dish that these words settle. "A ham pizza" is not the olive one that waits for its size."""
    by_itself = food.alone or Named([])
    for target in bench.targets:
        question = target.question
        if not question or not (among := _narrowed(bench, target, food)).dishes:
            continue
        is_another_dish = (
            by_itself.is_sure and by_itself.cost < PARTLY and by_itself.dishes[0].name not in target.dishes
        )
        if is_another_dish and not (among.is_sure and among.cost < PARTLY and count is None):
            continue
        if question.about == "dish" and (among.is_sure or len(among.dishes) < len(target.dishes) or food.wishes):
            return target
        if question.about != "dish" and (_chosen(bench, question, food) or not (food.wishes or count)):
            return target
    return None


def answer_by_place(bench: Bench, question: Question, line: Line) -> None:
    """ "The second", "the cheaper one" or "both"."""
    is_each = line.pointer == "all" and len(question.candidates) <= _MOST_OF_EACH
    give(bench, question, question.candidates if is_each else [one_of(bench, line, question.candidates)])


def answer(bench: Bench, target: Target, said: Food, count: float | None) -> None:
    if not (question := target.question):
        raise MisfitError
    named = _narrowed(bench, target, said)
    if not named.dishes:
        raise MisfitError
    if question.about == "dish":
        is_narrower = said.is_named or any(wish.is_bare and wish.option for wish in said.wishes)
        named = named if is_narrower else Named(bench.menu.in_order(target.dishes))
        said = said if named.is_sure else replace(said, words=question.item.name)
        item = item_for(bench, named, said, count or question.item.quantity)
    else:
        item = {"name": question.item.name} | _options(bench, question, named, said)
        item |= {"quantity": count} if count else {}
    bench.edit("add_items", items=[item | {"answers": _place(bench, question)}])


def give(bench: Bench, question: Question, candidates: list[str]) -> None:
    """With several, there is one of each."""
    items = [question.answer(name).model_dump(exclude_defaults=True) for name in candidates]
    if items[1:]:
        bench.edit("change_item", item_name=question.item.name, quantity=len(items))
    for item in items:
        at = next(at for at, each in enumerate(bench.state.questions) if each.asked == question.asked)
        bench.edit("add_items", items=[item | {"answers": at} | ({"quantity": 1} if items[1:] else {})])


def _place(bench: Bench, question: Question) -> int:
    return next(at for at, each in enumerate(bench.state.questions) if each is question)


def _narrowed(bench: Bench, target: Target, food: Food) -> Named:
    understood = set(keys(target.handle))
    return choose(bench.menu, food, target.dishes, understood)


def _chosen(bench: Bench, question: Question, food: Food) -> dict[int, str]:
    """The candidates that the wishes name, by the wishes' places."""
    dish = bench.menu.dishes[question.part.name if question.part and question.about == "option" else question.item.name]
    groups, found = groups_in(bench.menu, dish), {}
    for at, wish in enumerate(food.wishes):
        meanings = wish.option.meanings if wish.option and wish.amount != "none" else ()
        named = ((cost, OptionId(group, name)) for cost, name, among in meanings for group in among & groups)
        labelled = ((cost, bench.menu.option_label(dish, key)) for cost, key in named)
        offered = [(cost, label) for cost, label in labelled if label in question.candidates]
        if offered and not any(cost - offered[0][0] < 0.04 for cost, name in offered if name != offered[0][1]):
            found[at] = offered[0][1]
    return found


def _options(bench: Bench, question: Question, named: Named, food: Food) -> Item:
    """An answer keeps the "extra" or the half of what was asked about, and that is not lost if there is no answer."""
    chosen = _chosen(bench, question, food)
    manner = {"amount": question.amount, "side": question.side, "count": question.count}
    answers: list[str | Item] = [
        {"name": name} | {key: value for key, value in manner.items() if value}
        for at, name in chosen.items()
        if food.wishes[at].is_bare and not (food.wishes[at].times or food.wishes[at].half)
    ]
    rest = [wish for at, wish in enumerate(food.wishes) if not (at in chosen and answers)]
    unanswered = [question.words] if question.about == "option" and question.words and not chosen else []
    others = wished(bench, named.dishes, rest)
    return others | {"options": [*answers, *others["options"], *unanswered]}


def take_part(bench: Bench, food: Food, count: float | None, *, is_with: bool, only_waiting: bool = False) -> bool:
    """Put the dish in the deal that it was named with. False if it is an order of its own."""
    target = next((each for each in bench.targets if each.is_ordered and not each.deal), None)
    deal = bench.menu.dishes[target.dishes[0]] if target and not target.dishes[1:] else None
    if not (target and deal and deal.parts) or (only_waiting and not target.question):
        return False
    named, by_itself = choose(bench.menu, food, bench.menu.offered_in(deal)), food.alone or Named([])
    is_another = by_itself.is_sure and by_itself.cost < PARTLY and by_itself.dishes[0] not in named.dishes
    is_listed = bool(target.question) and target.is_new and (is_with or not (count or bench.message.lead))
    if not named.dishes or (is_another and not is_listed):
        has_its_name = not food.dishes.isdisjoint(bench.menu.offered_in(deal))
        bench.cost += bool(has_its_name and not named.dishes and target.question)  # its wishes may be other parts
        return False
    item, question = item_for(bench, named, food, count), target.question
    seated = [part.dish for part in question.so_far.parts] if question and question.so_far else []
    deals = count if count and target.quantity > 1 and is_with else None  # "2 meals, one with a cola"
    if question and (is_with or (item["name"] in seated and food.wishes and target.is_new)):
        part = {
            "name": item["name"],
            "options": item["options"],
            "quantity": 1 if deals else max(int(item["quantity"]), 1),
        }
        whole = {"name": deal.name, "parts": [part], "answers": _place(bench, question)}
        bench.edit("add_items", items=[whole | ({"quantity": deals} if deals else {})])
    elif question:
        bench.edit("add_items", items=[item])  # which fills the deals that have room for it
    elif is_with:
        bench.edit("change_item", item_name=target.handle, options=[item["name"]], only=deals and int(deals))
        if item["options"]:
            bench.edit("change_item", item_name=item["name"], options=item["options"])
    return bool(question or is_with)
