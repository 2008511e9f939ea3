"""Step 6: the cart ranks the readings. One with a clear lead is acted on, and two close ones become a question."""

from collections.abc import Iterator, Sequence
from typing import Literal

from orderbot.engines.reader.bench import Bench
from orderbot.engines.reader.chart import Chart
from orderbot.engines.reader.parser import Parser
from orderbot.engines.reader.resolution import Resolution
from orderbot.engines.reader.topics import Topics
from orderbot.engines.reader.trust import trusted
from orderbot.ordering.cart import Line
from orderbot.ordering.outcome import Outcome
from orderbot.ordering.state import Offer
from orderbot.tools.calls import Call
from orderbot.tools.visit import Visit
from orderbot.wording import say
from orderbot.wording.lines import line_text

_CLOSE = 0.06
_MOST_CLAUSES = 60  # over all the readings that are tried
_MOST_OFFERS = 5


class WhichReading(Outcome):
    readings: Sequence[str]


class Would(Outcome):
    variant: Literal["have", "take_out", "swap", "leave"]
    new: Sequence[str]
    old: Sequence[str]


def best_readings(visit: Visit, chart: Chart) -> list[Resolution]:
    """The best, and those that are as good and would do something else."""
    found = sorted(_tried(visit, chart), key=lambda pair: pair[0])
    close = [each for cost, each in found if cost - found[0][0] < _CLOSE]
    return list({each.bench.effect: each for each in reversed(close)}.values())[::-1][:_MOST_OFFERS]


def at_hand(visit: Visit) -> frozenset[str]:
    state = visit.state
    lines = [*state.cart.lines, *(state.earlier_lines or ()), *filter(None, (each.so_far for each in state.questions))]
    waiting = (name for each in state.questions for name in (each.item.name, *each.candidates))
    return frozenset((*(each.dish for line in lines for each in line.walk()), *waiting, *state.discussed))


def _tried(visit: Visit, chart: Chart) -> Iterator[tuple[float, Resolution]]:
    """A clause that makes no sense with the cart becomes dearer, and the message is parsed again."""
    parser, topics = Parser(chart, at_hand(visit)), Topics(chart)
    least, clauses_left, tried = float("inf"), _MOST_CLAUSES, set()
    parses = parser.parses()
    while parses and parses[0].cost <= least + _CLOSE and clauses_left > 0:
        parse = parses.pop(0)
        if parse.clauses in tried:
            continue
        tried.add(parse.clauses)
        cost = parse.cost - sum(parser.dearer.get(clause, 0) for clause in parse.clauses)
        clauses, choice, choices = trusted(chart, topics, parse.clauses), 0, 1
        while choice < min(choices, _MOST_OFFERS):
            reading = Resolution(Bench(visit, choice), chart.spans, topics, clauses)
            choice, choices, clauses_left = choice + 1, reading.bench.choices, clauses_left - len(clauses)
            least = min(least, cost + reading.bench.cost)
            yield cost + reading.bench.cost, reading
        if misfits := {clause: extra for clause, extra in reading.misfits.items() if clause not in parser.dearer}:
            parser.dearer |= misfits
            parses = parser.parses() if clauses_left > 2 * len(clauses) else parses


def offers_for(readings: Sequence[Resolution]) -> list[Offer]:
    """Each is named by what it would do that the others would not."""
    benches = [each.bench for each in readings]
    calls: dict[str, list[Call]] = {}
    for bench in benches:  # those that would read the same are one, and the cheapest stands for them
        calls.setdefault(say(_would(bench, benches)), bench.calls)
    return [Offer(label=label, calls=[(c.name, c.arguments) for c in each]) for label, each in calls.items()]


def _would(bench: Bench, benches: Sequence[Bench]) -> Would:
    def has(other: Bench, line: Line) -> bool:
        return any(line.same_as(each) and line.quantity == each.quantity for each in other.state.cart.lines)

    own = [line for line in bench.state.cart.lines if not all(has(other, line) for other in benches)]
    before = bench.before.cart.lines
    new = [line_text(line) for line in own if line not in before]
    new += [each.item.name for each in bench.state.questions if each not in bench.before.questions]
    new += [call.arguments["address"] for call in bench.calls if "address" in call.arguments]
    old = [line for line in before if not has(bench, line) and any(has(other, line) for other in benches)]
    shown = new or [*map(line_text, own)]
    return Would(
        "swap" if new and old else "take_out" if old else "have" if shown else "leave", shown, [*map(line_text, old)]
    )
