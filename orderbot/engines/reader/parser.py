"""Step 3: the cheapest ways to cover a whole message with clauses. What no rule reads is talk."""

from collections.abc import Hashable, Iterator, Sequence, Set
from functools import cache
from math import inf
from typing import NamedTuple

from orderbot.engines.reader.chart import Chart
from orderbot.engines.reader.commands import Add, Change, Clause, Command, Keep, Mood, Remove, Repeat, Share, Talk
from orderbot.engines.reader.joints import cost_of_joining

_KEPT, _HOPELESS, _OVERTAKEN = 4, 3.0, 0.45
_TALK, _WORD, _FOOD_WORD = 2.5, 0.35, 1.9
_NOT_AT_HAND = 1.5
_SHORT = 30  # words


class Parse(NamedTuple):
    at_hand: frozenset[str]  # the dishes that a later clause could point at
    cost: float = 0
    clauses: tuple[Clause, ...] = ()
    gist: int = 0  # the same for parses that differ only in their moods


class Step(NamedTuple):
    clause: Clause
    cost: float
    needs: Sequence[Set[str]]  # of each of these, a dish must be at hand. An empty one is met by any dish
    brings: frozenset[str]


class Parser:
    def __init__(self, chart: Chart, at_hand: frozenset[str]) -> None:
        """The dishes at hand are those in the cart, or just talked of."""
        self._chart, self._spans, self._at_hand = chart, chart.spans, at_hand
        self._steps = cache(lambda at: sorted(self._steps_from(at), key=lambda step: step.cost))
        self._gists: dict[Hashable, int] = {}
        self.dearer: dict[Clause, float] = {}  # clauses that were tried, and made no sense with the cart

    def parses(self) -> list[Parse]:
        """Cheapest first. If the quick search leaves food unread, a short message is worth a wider one."""
        found = self._search(_OVERTAKEN)
        is_short = len(self._spans.words) <= _SHORT
        return self._search(_HOPELESS) if is_short and any(map(self._passes_over_food, found[0].clauses)) else found

    def _passes_over_food(self, clause: Clause) -> bool:
        command = clause.command
        is_unread = isinstance(command, Talk) or (isinstance(command, Add) and command.food.is_strange)
        return is_unread and self._spans.has_food(clause.start, clause.end)

    def _search(self, margin: float) -> list[Parse]:
        """None stops at "chicken" if "chicken chow mein" has come further for less."""
        ahead, least = {0: [Parse(self._at_hand)]}, {0: 0.0}

        def reach(end: int, parses: Sequence[Parse]) -> None:
            self._chart.spend(len(parses), at)
            for parse in parses:
                ahead.setdefault(end, []).append(parse)
                least[end] = min(least.get(end, inf), parse.cost)

        while (at := min(ahead)) < len(self._spans.words):
            kept, own = _best(ahead.pop(at)), least.pop(at)
            if any(cost + margin < own for cost in least.values()):
                continue
            if self._spans.mark(at):
                reach(at + 1, kept)
            for step in self._steps(at):
                limit = least.get(step.clause.end, inf) + _HOPELESS
                reach(step.clause.end, [*self._after([each for each in kept if each.cost + step.cost < limit], step)])
            if not ahead:
                return [Parse(self._at_hand, _TALK, (Clause(Talk(), 0, len(self._spans.words)),))]
        return _best(ahead[at])

    def _after(self, parses: Sequence[Parse], step: Step) -> Iterator[Parse]:
        clause, cost, needs, brings = step
        for at_hand, so_far, clauses, gist in parses:
            if (joint := cost_of_joining(self._chart, clauses[-6:], clause)) is None:
                continue
            is_astray = any(at_hand.isdisjoint(each) if each else not at_hand for each in needs)
            if not isinstance(clause.command, Mood):
                key = (gist, clause if isinstance(clause.command, Talk) else clause.command)
                gist = self._gists.setdefault(key, len(self._gists) + 1)
            total = so_far + cost + joint + self.dearer.get(clause, 0) + _NOT_AT_HAND * is_astray
            yield Parse(at_hand if brings <= at_hand else at_hand | brings, total, (*clauses, clause), gist)

    def _steps_from(self, at: int) -> Iterator[Step]:
        spans = self._spans
        if spans.mark(at):
            return
        for span in self._chart.match("clause", at):
            if span.end > at and not (spans.is_within_a_word(span.end) or _only_names_stuff(span.value)):
                clause = Clause(span.value, at, span.end, bool(span.rule and span.rule.firm))
                named = span.value.food.alone if isinstance(span.value, Add) else None
                brings = frozenset(dish.name for dish in named.dishes) if named else frozenset()
                yield Step(clause, span.cost, list(self._needs(span.value)), brings)
        yield from self._talk_from(at)

    def _talk_from(self, start: int) -> Iterator[Step]:
        """It brings the dishes that it names: "I hear the duck is good, so two of those"."""
        spans, cost, named, at = self._spans, _TALK, frozenset[str](), start
        while not spans.mark(at):
            cost += _FOOD_WORD if spans.is_food(at) or spans.words[at].key.isdigit() else _WORD
            named = named | dishes if not (dishes := self._chart.names.dishes_with_word(at)) <= named else named
            at += 1
            if spans.mark(at) or self._chart.match("ends_talk", at):
                yield Step(Clause(Talk(), start, at), cost, (), named)
        self._chart.spend((at - start) // 8)

    def _needs(self, command: Command) -> Iterator[Set[str]]:
        match command:
            case Change(line=line, to=to, is_swap=True) if to and to.fits:
                foods = [line.food]
            case Change(line=line, to=to) | Repeat(line=line, to=to):
                foods = [line.food, to]
            case Remove(line=line) | Keep(line=line):
                foods = [line.food]
            case Share(to=to):
                foods = [] if to.fits else [to]
            case _:
                return
        yield set()
        for food in filter(None, foods):
            options = (wish.option for wish in food.wishes if wish.option and wish.is_bare)
            yield from [food.dishes] if food.fits else (option.dishes for option in options)


def _only_names_stuff(command: Command) -> bool:
    """ "Peas" ask for nothing, though "add peas" does."""
    match command:
        case Share(to=to) | Change(to=to, amount=None, is_swap=False) if to:
            return any(wish.stuff and not (wish.amount or wish.request) for wish in to.wishes)
    return False


def _best(found: Sequence[Parse]) -> list[Parse]:
    distinct: dict[int, Parse] = {}
    for parse in sorted(found, key=lambda each: each.cost):
        distinct.setdefault(parse.gist, parse)
    best = list(distinct.values())[:_KEPT]
    return [parse for parse in best if parse.cost < best[0].cost + _HOPELESS]
