"""Step 3: the cheapest ways to cover a whole message with clauses. What no rule reads is talk."""

from collections.abc import Hashable, Iterator, Sequence, Set
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from orderbot.engines.reader.chart import Chart
from orderbot.engines.reader.commands import (
    Add,
    Change,
    Clause,
    Command,
    Detail,
    Keep,
    Mood,
    Remove,
    Repeat,
    Share,
    Talk,
)
from orderbot.engines.reader.naming import PARTLY, Food
from orderbot.ordering.matching.foods import CARRIERS, MAINS, SIZES

_KEPT = 4
_HOPELESS = 4.0
_TALK, _WORD, _FOOD_WORD = 2.5, 0.35, 1.9
_NOT_AT_HAND = 1.5
_CALLS_FOR_A_DISH = (Mood("wanting"), Mood("adding"), Mood("and"))


class Parse(NamedTuple):
    at_hand: frozenset[str]  # the dishes that a later clause could point at
    cost: float = 0
    clauses: tuple[Clause, ...] = ()
    gist: int = 0  # the same for parses that differ only in their moods


class Parser:
    def __init__(self, chart: Chart, at_hand: frozenset[str]) -> None:
        """The dishes at hand are those in the cart, or just talked of."""
        self._chart, self._at_hand = chart, at_hand
        self._steps = cache(lambda at: list(self._steps_from(at)))
        self.dearer: dict[Clause, float] = {}  # clauses that were tried, and made no sense with the cart

    def _steps_from(self, at: int) -> Iterator[tuple[Clause, float, list[Set[str]], frozenset[str]]]:
        for clause, cost in _clauses(self._chart, at):
            yield clause, cost, list(_needs(self._chart, clause.command)), _mentioned(self._chart, clause)

    def parses(self) -> list[Parse]:
        """Cheapest first."""
        return _parses(self._chart, self._at_hand, self._steps, self.dearer)


def _parses(chart, at_hand, steps, dearer):
    spans, ahead = chart.spans, {0: [Parse(at_hand)]}
    gists: dict[Hashable, int] = {}
    while (at := min(ahead)) < len(spans.words):
        kept = _best(ahead.pop(at))
        if spans.mark(at):
            ahead.setdefault(at + 1, []).extend(kept)
        for clause, cost, needs, brings in steps(at):
            chart.spend(1)
            command, cost = clause.command, cost + dearer.get(clause, 0)
            for parse in kept:
                if (joint := _joining(chart, parse.clauses, clause)) is None:
                    continue
                is_astray = any(parse.at_hand.isdisjoint(each) if each else not parse.at_hand for each in needs)
                key = (parse.gist, clause if isinstance(command, Talk) else command)
                gist = parse.gist if isinstance(command, Mood) else gists.setdefault(key, len(gists) + 1)
                total = parse.cost + cost + joint + _NOT_AT_HAND * is_astray
                longer = Parse(
                    parse.at_hand | brings if brings else parse.at_hand, total, (*parse.clauses, clause), gist
                )
                ahead.setdefault(clause.end, []).append(longer)
    return _best(ahead[at])


def _best(found: Sequence[Parse]) -> list[Parse]:
    distinct: dict[int, Parse] = {}
    for parse in sorted(found, key=lambda each: each.cost):
        distinct.setdefault(parse.gist, parse)
    least = min(parse.cost for parse in found)
    return [parse for parse in distinct.values() if parse.cost < least + _HOPELESS][:_KEPT]


def _needs(chart: Chart, command: Command) -> Iterator[Set[str]]:
    """Sets of dishes, of each of which one must be at hand. An empty one is met by any dish."""
    if not isinstance(command, Change | Share | Repeat | Remove | Keep):
        return
    yield set()
    foods = [getattr(command, "to", None), None if isinstance(command, Share) else command.line.food]
    for food in filter(None, foods):
        if food.fits and not (food is foods[0] and (isinstance(command, Share) or getattr(command, "is_swap", False))):
            yield {fit.entry.thing for fit in food.fits}
        if not food.fits:
            yield from (chart.foods.offering(each.option) for each in food.wishes if each.option and each.is_bare)


def _mentioned(chart: Chart, clause: Clause) -> frozenset[str]:
    """ "I hear the duck is good, so two of those"."""
    if isinstance(clause.command, Add) and clause.command.food.alone:
        return frozenset(dish.name for dish in clause.command.food.alone.dishes)
    places = range(clause.start, clause.end) if isinstance(clause.command, Talk) else ()
    stretches = (stretch for at in places if chart.spans.is_food(at) for stretch in chart.spans.stretches(at))
    return frozenset().union(*(chart.foods.holders(stretch.places) for stretch in stretches))


def _clauses(chart: Chart, at: int) -> Iterator[tuple[Clause, float]]:
    spans = chart.spans
    for span in chart.match("clause", at):
        if span.end > at and not spans.is_within_a_word(span.end):
            yield Clause(span.value, at, span.end, bool(span.rule and span.rule.firm)), span.cost
    if not spans.mark(at):
        cost, end = _TALK, at
        while not spans.mark(end):
            cost += _FOOD_WORD if spans.is_food(end) or spans.words[end].key.isdigit() else _WORD
            end += 1
            if spans.mark(end) or chart.match("ends_talk", end):
                yield Clause(Talk(), at, end), cost


def _joining(chart: Chart, before: Sequence[Clause], clause: Clause) -> float | None:
    """The cost of running on from the last clause with no pause, or None if that cannot be."""
    if clause.command == Mood("loose") and chart.match("question", clause.start):
        return None  # "can you get" is politeness, and "do you have" is not
    if clause.command == Mood("loose") and chart.spans.mark(clause.end) and _are_all_loose(chart, before, clause):
        return _TALK  # such words alone, as "Will" or "can", say nothing
    is_called_for = before and before[-1].end == clause.start and before[-1].command in _CALLS_FOR_A_DISH
    if is_strange(clause.command) and not is_called_for and not _looks_like_a_dish(chart, clause):
        return None
    if not before or before[-1].end < clause.start:
        return 0
    last, command = before[-1].command, clause.command
    if isinstance(command, Talk):
        return _running_into_talk(chart, before, clause)
    left, right = _food_of(last), _food_of(command)
    if command == Mood("loose") and last in _CALLS_FOR_A_DISH[:2] and chart.match("it_alone", clause.start):
        return None
    if last == Mood("loose") and (is_strange(command) or isinstance(command, Remove) or _is_bare(command)):
        return None
    if any(map(is_strange, (last, command))) and not any(isinstance(each, Mood) for each in (last, command)):
        return 0.5 if _are_counted(chart, clause, before[-1]) else None  # "roll a dice"
    if isinstance(command, Detail) and command.name and left and not chart.spans.is_plain(clause.start):
        return None  # "chicken madras" is not chicken for Madras
    if last == Mood("no") and _begins_with_food(chart, clause):
        return None  # "no chips" never orders chips
    if not (left and right and left.end == right.start):
        return 0
    if not (isinstance(last, Add) and isinstance(command, Add)):
        is_aimed = isinstance(command, Change) and (
            command.line.pointer or (right.wishes and not right.wishes[0].is_bare)
        )
        return 0.3 if is_aimed and not right.terms else None
    # "Chow mein chips" are two dishes. "Chicken chips" and "steak sandwich" may be one that the menu lacks.
    is_an_adjective = len(left.terms) == 1 and left.keys <= MAINS | CARRIERS | SIZES and not left.wishes
    is_clear = all(food.alone and food.alone.is_sure for food in (left, right))
    is_clear &= (
        any(fit.has_head for fit in right.fits)
        and (len(right.terms) > 1 or right.alone.cost < PARTLY)
        or not right.terms
    )
    return 0.8 if is_clear and not is_an_adjective else None


def _are_all_loose(chart: Chart, before: Sequence[Clause], clause: Clause) -> bool:
    first = [clause, *takewhile(lambda each: each.command == clause.command, reversed(before))][-1]
    return bool(chart.match("start", first.start) or chart.match("start", clause.start))


def _running_into_talk(chart: Chart, before: Sequence[Clause], talk: Clause) -> float | None:
    """ "Can I pay by card" is talk from its first word, and "water heater" does not end after "water"."""
    last = before[-1].command
    if isinstance(last, Talk) or (
        isinstance(last, Mood) and last.mood not in ("filler", "please", "thanks", "instead")
    ):
        return None
    gist = next((each for each in reversed(before) if not isinstance(each.command, Mood)), None)
    if not gist or isinstance(gist.command, Talk) or any(map(chart.spans.mark, range(gist.end, talk.start))):
        return None
    if chart.match("opens_talk", talk.start):
        return 0.2
    food = _food_of(gist.command)
    return None if chart.spans.is_food(talk.start) or (food and food.end == talk.start) or not food else 1.0


def _looks_like_a_dish(chart: Chart, clause: Clause) -> bool:
    is_counted = chart.match("to_order", clause.start) or chart.match("with", clause.start)
    return bool(is_counted) or any(map(chart.spans.is_food, range(clause.start, clause.end)))


def is_strange(command: Command) -> bool:
    return isinstance(command, Add) and not (command.food.fits or command.food.wishes)


def _is_bare(command: Command) -> bool:
    return isinstance(command, Change) and not command.to


def _are_counted(chart: Chart, clause: Clause, last: Clause) -> bool:
    """ "2 pizzas 3 teas"."""
    is_a_list = all(chart.match("to_order", each.start) for each in (clause, last))
    return isinstance(clause.command, Detail) or (
        is_a_list and any(map(chart.spans.is_food, range(last.start, last.end)))
    )


def _begins_with_food(chart: Chart, clause: Clause) -> bool:
    word = chart.spans.words[clause.start]
    foods = (*vars(clause.command).values(), getattr(getattr(clause.command, "line", None), "food", None))
    return word.key not in SIZES and any(isinstance(food, Food) and food.start == clause.start for food in foods)


def _food_of(command: Command) -> Food | None:
    match command:
        case Add(food=food) | Share(to=food):
            return food
        case Change(line=line, to=to) | Repeat(line=line, to=to):
            return to or line.food
        case Remove(line=line):
            return line.food
    return None
