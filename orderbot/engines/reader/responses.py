"""What to say of a message as a whole: that some of it was not understood, or that it asks for nothing."""

from collections.abc import Sequence, Set

from orderbot.engines.engine import Plan
from orderbot.engines.reader.answering import give
from orderbot.engines.reader.bench import Bench, Remark
from orderbot.engines.reader.chart import Chart
from orderbot.engines.reader.commands import Add, Edit, Talk
from orderbot.engines.reader.items import Portions
from orderbot.engines.reader.resolution import Resolution
from orderbot.engines.trace import Trace
from orderbot.ordering.editing.changes import NotInCart
from orderbot.ordering.outcome import Outcome, Said
from orderbot.tools.calls import Call


class NotFollowed(Outcome):
    texts: Sequence["Quoted"]


class Quoted(Outcome):
    text: str


class HowMany(Outcome):
    dish: str

    @property
    def answers(self) -> Sequence[Said]:
        return [Portions(count, self.dish) for count in (1, 2, 3)]


def plan_for(reading: Resolution, chart: Chart, *, is_answered: bool) -> Plan:
    """A message `is_answered` if the safeguards have found an allergy in it."""
    bench, state, spans = reading.bench, reading.bench.before, chart.spans
    commands = [clause.command for clause in reading.clauses]
    texts = list(dict.fromkeys(spans.text(each.start, each.end) for each in reading.not_understood))
    is_idle = not (bench.calls or bench.remarks or is_answered)
    if state.visit_orders and not (state.cart.lines or state.questions) and _would_alter(reading, chart):
        bench.calls = [call for call in bench.calls if call.name != "add_items"]
        bench.remarks = [Remark("already_placed")]
    elif texts and is_idle and not state.questions and all(isinstance(e.command, Talk) for e in reading.not_understood):
        names_food = any(spans.is_food(at) for each in reading.not_understood for at in range(each.start, each.end))
        if state.cart.lines and (names_food or state.asking or "yes" in reading.moods):
            _say_not_followed(bench, texts, is_idle=True)
        else:
            bench.remarks.append(
                Remark("only_mentioned" if names_food else "off_topic" + "_cart" * bool(state.cart.lines))
            )
    elif texts:
        _say_not_followed(bench, texts, is_idle=is_idle)
    elif is_idle:
        answer_idle(bench, reading.moods)
    only_asks = bool(commands) and not any(isinstance(each, Edit) for each in commands) and _asks(reading, chart)
    return Plan(
        Trace(engine="reader"), bench.calls, bench.remarks, texts, only_asks, bench.is_sure, offers=bench.offers[:3]
    )


def _asks(reading: Resolution, chart: Chart) -> bool:
    """Whether it ends with a question. Other words that are not understood may be a no."""
    last = reading.clauses[-1]
    is_a_question = chart.spans.mark(last.end) == "query" or bool(chart.match("question", last.start))
    return is_a_question and reading.not_understood in ([], [last])


def _would_alter(reading: Resolution, chart: Chart) -> bool:
    """An order that is placed, when the cart is empty."""
    bench = reading.bench
    failed = any(
        isinstance(each.command, Edit) and not isinstance(each.command, Add) for each in reading.not_understood
    )
    is_new_order = any(isinstance(each.command, Add) for each in reading.clauses)
    swaps = any(chart.match("alters", each.start) for each in reading.clauses if not isinstance(each.command, Talk))
    missed = any(isinstance(each, NotInCart) for each in bench.remarks)
    only_details = [call.name for call in bench.calls] == ["place_order"]
    return only_details or swaps or "instead" in reading.moods or (not is_new_order and (failed or missed))


def _say_not_followed(bench: Bench, texts: Sequence[str], *, is_idle: bool) -> None:
    bench.remarks.append(NotFollowed([Quoted(text[:80]) for text in texts]))
    bench.calls += [Call("get_cart")] if is_idle and (bench.state.cart.lines or bench.state.questions) else []


def answer_idle(bench: Bench, moods: Set[str]) -> None:
    """To a message of moods alone, such as "no thanks" or "hello"."""
    state = bench.state
    holds_back = bool(moods & {"no", "wait"})
    is_unfinished = bool(moods & {"correcting", "instead", "meant", "adding", "but"})
    agrees = "yes" in moods and not (holds_back or is_unfinished)
    with_cart = "_cart" * bool(state.cart.lines)
    if state.questions and "no" in moods:
        bench.edit("remove_item", item_name=state.questions[0].item.name)
    elif state.questions and agrees and len(state.questions[0].candidates) == 1:
        give(bench, state.questions[0], state.questions[0].candidates)
    elif state.questions or (state.cart.lines and (agrees or "done" in moods)):
        bench.calls.append(Call("get_cart"))
    elif agrees and len(state.discussed) == 1 and "thanks" not in moods:
        bench.remarks.append(HowMany(state.discussed[0]))
        bench.calls.append(Call("get_item_info", {"item_name": state.discussed[0], "about": "price"}))
    elif agrees and state.visit_orders:
        bench.calls.append(Call("get_order"))
    elif holds_back:
        bench.remarks.append(Remark(f"no_problem{with_cart}"))
    elif is_unfinished:
        bench.doubt(0, Remark(f"unfinished{with_cart}"))
    elif moods & {"thanks", "bye"}:
        bench.remarks.append(Remark(f"welcome{with_cart}"))
    elif moods & {"hello", "wanting", "yes", "done"}:
        bench.remarks.append(Remark("hello" if "hello" in moods else "invitation"))
    else:
        bench.doubt(0, Remark("off_topic"))
