"""A copy of the visit, on which one reading's calls are tried out by the real functions. Nothing is saved."""

from collections.abc import Hashable, Sequence, Set
from dataclasses import dataclass, field, replace
from typing import Any

from orderbot.engines.reader.commands import Command
from orderbot.engines.reader.food import Food
from orderbot.ordering.cart import Line
from orderbot.ordering.outcome import Outcome, Problem, Said
from orderbot.ordering.questions import Question
from orderbot.ordering.state import Offer
from orderbot.tools.calls import Call, run_calls
from orderbot.tools.visit import Visit

SECOND_THOUGHTS = {"correcting", "no", "meant", "instead"}


class Remark(Outcome):
    variant: str


class MisfitError(Exception):
    """A clause makes no sense with this cart. It may say why."""


@dataclass
class Target:
    """A line, a dish in a deal, a dish that waits for an answer, or else dishes that were only talked of."""

    dishes: Sequence[str]
    quantity: float = 1
    line: Line | None = None
    question: Question | None = None
    deal: Line | None = None
    recency: int = 0  # above 0 if this message has touched it

    @property
    def handle(self) -> str:
        """What a function knows it by."""
        if self.question:
            return self.question.item.name
        return f"#{self.line.id}" if self.line and not self.deal else self.dishes[0]

    @property
    def is_a_line(self) -> bool:
        return bool(self.line and not self.deal)

    @property
    def is_ordered(self) -> bool:
        return bool(self.line or self.question)

    @property
    def is_new(self) -> bool:
        return self.recency > 0

    @property
    def so_far(self) -> Line | None:
        return self.question.so_far if self.question else self.line


@dataclass
class Message:
    """What one clause needs to know of the others."""

    commands: Sequence[Command] = ()
    moods: Set[str] = frozenset()
    lead: Set[str] = frozenset()  # the moods since the last command
    last: Command | None = None
    divided: Target | None = None  # by "one …, the other …", with what is left of it
    heading: Food | None = None  # the "tacos" of "tacos: 2 fish, 1 pork"
    is_listing_parts: bool = False  # of a deal, since its "with"
    kept: list[Target] | None = None  # by "just the …"
    freed: float = 0  # the quantity that was taken out, for what comes instead


@dataclass
class Bench:
    visit: Visit
    choice: int = 0  # which to take, where words point at several lines
    choices: int = 1
    cost: float = 0
    calls: list[Call] = field(default_factory=list)
    remarks: list[Said] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    is_sure: bool = True
    message: Message = field(default_factory=Message)

    def __post_init__(self) -> None:
        self.before, self.menu = self.visit.state, self.visit.menu
        cart, questions = self.before.cart, self.before.questions
        own = {"cart": cart.model_copy(deep=True), "questions": [each.model_copy(deep=True) for each in questions]}
        self.state = self.before.model_copy(update=own)
        self.visit = replace(self.visit, state=self.state)
        self._touched: dict[int | str, int] = {}  # lines by their ids, and questions by their identity
        self._asked: list[Question] = []  # kept, so that no identity is used again
        self._targets: list[Target] | None = None

    def edit(self, function: str, **arguments: Any) -> None:
        self._asked += self.state.questions
        known, self.state.last_line, self._targets = set(map(id, self.state.questions)), None, None
        self.calls.append(Call(function, {name: value for name, value in arguments.items() if value is not None}))
        (result,) = run_calls(self.visit, self.calls[-1:])
        self.is_sure &= not (result.refusal or any(isinstance(each, Problem) for each in result.outcomes))
        raised = [each for each in self.state.questions if id(each) not in known]
        self._touched |= dict.fromkeys(
            [self.state.last_line or 0, *(str(id(each)) for each in raised)], len(self.calls)
        )
        self.cost += 0.15 * any(each.words for each in raised)  # an option was not clear

    def discuss(self, dishes: list[str]) -> None:
        self.state.discussed, self._targets = dishes or self.state.discussed, None

    def doubt(self, cost: float = 0, remark: Said | None = None) -> None:
        """Something was done that a model might do better."""
        self.is_sure, self.cost = False, self.cost + cost
        self.remarks += [remark] if remark and remark not in self.remarks else []

    @property
    def targets(self) -> list[Target]:
        """What "it" most likely means comes first."""
        if self._targets is None:
            self._targets = sorted(self._all_targets(), key=lambda target: -target.recency)
        return self._targets

    def _all_targets(self) -> list[Target]:
        state, when = self.state, self._touched.get
        talked_of = [name for name in dict.fromkeys(state.discussed) if name in self.menu.dishes]
        waiting = [
            Target(
                q.candidates if q.about == "dish" else [q.item.name],
                q.item.quantity,
                None,
                q,
                None,
                when(str(id(q)), 0),
            )
            for q in state.questions
        ]
        last = self.before.last_line
        lines = sorted(state.cart.lines, key=lambda line: ([line.dish] == talked_of, line.id == last))[::-1]
        is_in_cart = lines and [lines[0].dish] == talked_of
        return [
            *waiting,
            *([Target(talked_of)] if talked_of and not is_in_cart else []),
            *(Target([line.dish], line.quantity, line, None, None, when(line.id, 0)) for line in lines),
            *(
                Target([p.dish], p.quantity * line.quantity, p, None, line, when(line.id, 0))
                for line in lines
                for p in line.parts
            ),
        ]

    def pick(self, targets: Sequence[Target]) -> Target:
        """The reading is tried once for each, and so the customer is asked."""
        if targets[1:] and self.choices > 1:
            raise MisfitError
        self.choices = max(self.choices, len(targets))
        return targets[self.choice if targets[1:] else 0]

    @property
    def effect(self) -> Hashable:
        lines = frozenset((line.quantity, line.recipe) for line in self.state.cart.lines)
        waiting = tuple((each.item.quantity, *each.candidates) for each in self.state.questions)
        return lines, waiting, tuple(call.arguments["address"] for call in self.calls if "address" in call.arguments)
