"""Step 5: play one reading of a message on the bench, clause by clause."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from orderbot.engines.reader.adding import add
from orderbot.engines.reader.bench import Bench, Message, MisfitError, Remark
from orderbot.engines.reader.changing import change
from orderbot.engines.reader.commands import (
    Add,
    Change,
    Clause,
    Correct,
    Detail,
    Do,
    Edit,
    Keep,
    Line,
    Mood,
    Remove,
    Repeat,
    Share,
    Talk,
    Undo,
)
from orderbot.engines.reader.dividing import repeat, share
from orderbot.engines.reader.removing import goes_on_removing, keep, remove, remove_the_rest, undo
from orderbot.engines.reader.spans import Spans
from orderbot.engines.reader.topics import Heard, Topics, all_topics
from orderbot.ordering.addresses import corrected, merged
from orderbot.ordering.outcome import Outcome
from orderbot.tools import TOOLS
from orderbot.tools.calls import Call
from orderbot.tools.cart import EVERYTHING

_MISFIT, _EXPLAINED, _UNANSWERED = 4.0, 0.5, 0.4
_LIKE_AN_ORDER, _WORTH_A_SECOND_LOOK = 0.8, 0.9
_EDITS: dict[type, Callable[[Bench, Any], None]] = {
    Add: add,
    Change: change,
    Share: share,
    Repeat: repeat,
    Remove: remove,
    Keep: keep,
    Undo: undo,
}


class NoSetTimes(Outcome):
    time: str


class Resolution:
    def __init__(self, bench: Bench, spans: Spans, topics: Topics, clauses: Sequence[Clause]) -> None:
        self.bench, self.clauses, self._spans, self._topics = bench, clauses, spans, topics
        self.moods = {each.command.mood for each in clauses if isinstance(each.command, Mood)}
        bench.is_sure = "loose" not in self.moods
        self.not_understood: list[Clause] = []
        self.misfits: dict[Clause, float] = {}
        self._details: dict[str, str] = {}
        self._lookups: list[Call] = []
        commands = [clause.command for clause in clauses]
        has_details = any(isinstance(command, Detail) for command in commands)
        bench.message = Message(commands, self.moods | ({"detail"} if has_details else set()))
        lead: set[str] = set()
        for clause in clauses:
            if isinstance(clause.command, Mood):
                lead |= {clause.command.mood} - {"filler", "please", "loose"}
            else:
                cost = bench.cost
                bench.message.lead = lead
                self._try(clause)
                self.misfits |= {clause: bench.cost - cost} if bench.cost - cost >= _WORTH_A_SECOND_LOOK else {}
                lead = set()
        remove_the_rest(bench)
        bench.cost += _UNANSWERED * bool(bench.before.questions and not bench.calls)
        bench.calls += [Call("place_order", self._details)] if self._details else []
        bench.calls += self._lookups

    def _try(self, clause: Clause) -> None:
        try:
            match clause.command:
                case Detail() as detail:
                    self._detail(detail)
                case Correct(new, old):
                    self._correct(new, old)
                case Do(topic):
                    self._answer(Heard([all_topics()[topic]], is_sure=True))
                case Talk() if self._repeats_a_detail(clause):
                    self.bench.edit("get_cart")
                case Talk():
                    self._answer(self._topics.of(clause))
                case command if isinstance(command, Edit):
                    self._edit(command)
        except MisfitError as misfit:
            begins_with_food = self._spans.has_food(clause.start, min(clause.start + 2, clause.end))
            cost = _LIKE_AN_ORDER * begins_with_food if isinstance(clause.command, Talk) else _MISFIT
            self.bench.doubt(_EXPLAINED if misfit.args else cost, *misfit.args)
            self.not_understood += [] if misfit.args else [clause]

    def _edit(self, command: Edit) -> None:
        bench, last = self.bench, self.bench.message.last
        if isinstance(command, Add) and goes_on_removing(bench, command):
            command = Remove(Line(command.food))
        is_a_wish = isinstance(command, Share) or (isinstance(command, Change) and not command.is_swap)
        if is_a_wish and isinstance(last, Add) and last.food.is_strange:
            raise MisfitError  # it is about a dish that we do not have
        _EDITS[type(command)](bench, command)
        bench.message.last = command

    def _repeats_a_detail(self, talk: Clause) -> bool:
        return self._spans.text(talk.start, talk.end).casefold() == self.bench.state.details.name.casefold()

    def _detail(self, detail: Detail) -> None:
        given, known = {name: text[:200] for name, text in asdict(detail).items() if text}, self._details
        if time := given.pop("time", ""):
            self.bench.remarks.append(NoSetTimes(time))
            self.bench.edit("get_cart") if self.bench.state.cart.lines else None
        if "address" in given:
            given["address"] = merged(known.get("address", ""), given["address"])[:200]
            known.pop("fulfilment", None)
        self._details |= given

    def _correct(self, new: str, old: str) -> None:
        address = self._details.get("address") or self.bench.state.details.address
        if not (mended := corrected(address, new, old)):
            raise MisfitError
        self._details["address"] = mended[:200]

    def _answer(self, heard: Heard) -> None:
        """With the first of each topic's answers whose blanks can all be filled."""
        bench, state = self.bench, self.bench.state
        in_mind = next((each.dishes for each in bench.targets), [])
        blanks: dict[str, Sequence[Any]] = {"named": [], **heard.blanks, "cart": [True] * bool(state.cart.lines)}
        blanks |= {"placed": [True] * bool(state.visit_orders and not state.cart.lines)}
        blanks |= {"has_ordered": [True] * bool(state.orders_placed and not state.cart.lines)}
        blanks |= {"dish": blanks["named"] or in_mind[:5], "talked_of": blanks["named"] or state.discussed[:5]}
        blanks["first"] = blanks["dish"][:1]
        allergies = ", ".join([*blanks.get("allergens", ()), *state.allergies])
        blanks |= {"allergy": [allergies] if allergies else []}
        blanks |= {"need": blanks.get("need") or blanks["allergy"]}
        blanks |= {"note": [". ".join(filter(None, [state.details.note, *blanks.get("words", ())]))]}
        answers = [next(filter(None, (_filled(each, blanks) for each in topic.answers)), []) for topic in heard.topics]
        bench.discuss([name for name in blanks["named"] if name in bench.menu.dishes])
        if not any(answers):
            raise MisfitError
        bench.is_sure &= heard.is_sure
        for answer in (answer for each in answers for answer in each):
            self._give(answer)

    def _give(self, answer: dict[str, Any]) -> None:
        if remark := answer.pop("say", None):
            self.bench.remarks.append(Remark(remark))
        if not (function := answer.pop("call", None)):
            return
        if function == "place_order":
            self._details |= answer
        elif answer.get("item_name") == EVERYTHING and not TOOLS[function].read_only:
            self.bench.edit(function, **answer)
        elif (call := Call(function, answer)) not in self._lookups:
            self._lookups.append(call)


def _filled(answer: Mapping[str, Any], blanks: Mapping[str, Sequence[Any]]) -> list[dict[str, Any]]:
    """Once for each dish that was asked about. "$dish" must be known, and "$budget?" need not be."""
    filled: list[dict[str, Any]] = [{}]
    for name, value in answer.items():
        is_blank = isinstance(value, str) and value.startswith("$")
        values = blanks.get(value.strip("$?"), ()) if is_blank else [value]
        if values or not value.endswith("?"):
            values = [each[:200] if isinstance(each, str) else each for each in values]
            filled = [{**each, **({} if name == "if" else {name: one})} for each in filled for one in values]
    return filled
