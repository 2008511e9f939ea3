"""Where one clause may follow another, and at what cost. Most wrong readings are a sentence cut in a wrong place."""

from collections.abc import Sequence
from itertools import takewhile

from orderbot.engines.reader.chart import Chart
from orderbot.engines.reader.commands import (
    Add,
    Change,
    Clause,
    Command,
    Detail,
    Line,
    Mood,
    Remove,
    Repeat,
    Share,
    Talk,
)
from orderbot.engines.reader.food import Food
from orderbot.engines.reader.naming import PARTLY
from orderbot.ordering.matching.foods import CARRIERS, FOODS, MAINS, SIZES
from orderbot.ordering.matching.spelling import is_everyday

_ASKING_FOR = ("wanting", "adding")
_ASIDES = ("filler", "please", "thanks", "instead")
_SAYS_NOTHING = 2.5


def cost_of_joining(chart: Chart, before: Sequence[Clause], clause: Clause) -> float | None:
    """None if it cannot follow. After punctuation, anything can."""
    last = before[-1] if before and before[-1].end == clause.start else None
    mood = last.command.mood if last and isinstance(last.command, Mood) else None
    match clause.command:
        case Mood("loose"):
            return _of_loose_words(chart, before, clause, mood)
        case Mood():
            return 0
        case Talk():
            return _of_talk(chart, before, clause) if last else 0
        case Detail(address=address) if address and any(getattr(each.command, "address", "") for each in before[-1:]):
            return 0.5  # more likely one address
        case Change(count=float(), to=None) if last and isinstance(last.command, Add):
            return 0.3  # more likely how many are ordered
        case Add(food=food) if food.is_strange and not _looks_like_a_dish(chart, clause, mood):
            return None
    if last is None:
        return 0
    return _after_a_mood(chart, mood, clause) if mood else _after_a_command(chart, before, clause)


def _of_loose_words(chart: Chart, before: Sequence[Clause], clause: Clause, mood: str | None) -> float | None:
    """ "You have" says nothing in "do you have", but the "that" of "give me that" does. "Will" alone may be a name."""
    if chart.match("question", clause.start) or (mood in _ASKING_FOR and chart.match("it_alone", clause.start)):
        return None
    if chart.spans.words[clause.start].text.isdigit():  # "4" may be "for", but is never passed over
        return None
    run = [clause, *takewhile(lambda each: each.command == clause.command, reversed(before))]
    is_all = chart.spans.mark(clause.end) and any(chart.match("start", each.start) for each in run)
    return _SAYS_NOTHING if is_all else 0


def _of_talk(chart: Chart, before: Sequence[Clause], talk: Clause) -> float | None:
    """ "Can I pay by card" is talk from its first word, and "water heater" does not end after "water"."""
    asides = list(takewhile(lambda each: getattr(each.command, "mood", None) in _ASIDES, reversed(before)))
    last = before[-len(asides) - 1] if len(asides) < len(before) else None
    if not last or isinstance(last.command, Mood | Talk) or any(map(chart.spans.mark, range(last.end, talk.start))):
        return None
    if chart.match("opens_talk", talk.start):
        return 0.2
    food = _food_of(last.command)
    return 1.0 if food and food.end < talk.start and not chart.spans.is_food(talk.start) else None


def _looks_like_a_dish(chart: Chart, clause: Clause, mood: str | None) -> bool:
    is_called_for = mood in (*_ASKING_FOR, "and") or any(chart.match(cue, clause.start) for cue in ("to_order", "with"))
    is_called_for |= bool(chart.match("start", clause.start) and chart.match("next_dish", clause.end))
    return mood != "loose" and (is_called_for or chart.spans.has_food(clause.start, clause.end))


def _after_a_mood(chart: Chart, mood: str, clause: Clause) -> float | None:
    """ "No chips" never orders chips, and only plain words take a dish out."""
    command = clause.command
    if mood == "and" and command == Change(count=getattr(command, "count", None)):  # "21 and 3" are two dishes
        return None
    if mood == "no" and chart.match("amount", clause.start - 1):
        foods = (_food_of(command), getattr(getattr(command, "line", None), "food", None))
        first = foods[0].wishes[0].option if foods[0] and foods[0].wishes else None
        is_a_size = chart.spans.words[clause.start].key in SIZES and (not first or first.keys <= SIZES)
        return None if any(food and food.start == clause.start for food in foods) and not is_a_size else 0
    is_vague = isinstance(command, Remove) or (isinstance(command, Change) and not command.to)
    return None if mood == "loose" and is_vague else 0


def _after_a_command(chart: Chart, before: Sequence[Clause], clause: Clause) -> float | None:
    last = before[-1]
    command, left, right = clause.command, _food_of(last.command), _food_of(clause.command)
    if isinstance(command, Detail):
        is_part_of_a_dish = command.name and left and not chart.spans.is_plain(clause.start)  # "chicken madras"
        return None if is_part_of_a_dish else 0
    if any(food and food.is_strange for food in (left, right)):  # "2 pizzas 3 teas" is a list, and "roll a dice" is not
        is_a_list = all(chart.match("to_order", each.start) for each in (last, clause))
        return 0.5 if is_a_list and chart.spans.has_food(last.start, last.end) else None
    if isinstance(last.command, Change) and right and right.terms and isinstance(command, Change) and not left:
        return None if command.line == Line() and not command.is_swap else 0  # "make it 2 of the tofu" is one clause
    if not (left and right and left.end == right.start) or (right.terms[1:] and right.terms[0].key.isdigit()):
        return 0
    if isinstance(last.command, Add) and isinstance(command, Add):
        return 0.3 if _are_in_a_deal(chart, before, left, right) else 0.8 if _are_two_dishes(left, right) else None
    is_a_mere_name = all(wish.is_bare or (wish.stuff and not wish.amount) for wish in right.wishes[:1])
    is_aimed = isinstance(command, Change) and (command.line.pointer or not is_a_mere_name)
    return 0.3 if is_aimed and not right.terms else None


def _are_in_a_deal(chart: Chart, before: Sequence[Clause], *foods: Food) -> bool:
    """ "A family meal with mac greens and yams": the deal says which dishes those are."""
    named = (each.command.food.alone for each in before if isinstance(each.command, Add))
    deals = (chart.spans.menu.offered_in(each.dishes[0]) for each in named if each and each.is_sure)
    return any(all(not food.dishes.isdisjoint(offered) for food in foods) for offered in deals)


def _are_two_dishes(left: Food, right: Food) -> bool:
    """ "Chow mein chips" are. "Chicken chips" and "steak sandwich" may be one that the menu lacks."""
    if left.wishes and right.wishes and left.wishes[0].is_a_size and right.wishes[0].is_a_size and left.fits:
        return True  # "large chips small gravy"
    if not (left.alone and left.alone.is_sure and right.alone and right.alone.is_sure):
        return False
    if left.alone.dishes == right.alone.dishes and not left.wishes:  # "a pizza pie"
        return False
    is_headless = len(right.terms) == 1 and not any(fit.has_head for fit in left.fits)
    is_an_adjective = (
        len(left.terms) == 1 and not left.wishes and (is_headless or left.keys <= MAINS | CARRIERS | SIZES)
    )
    is_common = bool(right.wishes) or is_everyday(right.words) or not right.keys.isdisjoint(FOODS)
    is_a_mere_ending = len(right.terms) == 1 and right.alone.cost >= PARTLY and is_common
    lacks_its_end = is_common and bool(right.terms) and not any(fit.has_head for fit in right.fits)
    return not (is_an_adjective or is_a_mere_ending or lacks_its_end)


def _food_of(command: Command) -> Food | None:
    """The last that it names."""
    match command:
        case Add(food=food) | Share(to=food):
            return food
        case Change(line=line, to=to) | Repeat(line=line, to=to):
            return to or line.food
        case Remove(line=line):
            return line.food
    return None
