"""A copy of the visit, on which one reading's calls are tried out by the real functions. Nothing is saved."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from orderbot.ordering.cart import Line
from orderbot.ordering.outcome import Outcome, Problem, Said
from orderbot.ordering.questions import Question
from orderbot.tools.calls import Call, run_calls
from orderbot.tools.visit import Visit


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

    @property
    def handle(self) -> str:
        """What a function knows it by."""
        return self.question.item.name if self.question else f"#{self.line.id}" if self.is_a_line else self.dishes[0]

    @property
    def is_a_line(self) -> bool:
        return bool(self.line and not self.deal)

    @property
    def is_ordered(self) -> bool:
        return bool(self.line or self.question)


@dataclass
class Bench:
    visit: Visit
    choice: int = 0  # which to take, where words point at several lines
    choices: int = 1
    cost: float = 0
    calls: list[Call] = field(default_factory=list)
    remarks: list[Said] = field(default_factory=list)
    is_sure: bool = True
    touched: list[int | Question] = field(default_factory=list)  # by this message, lines by their ids

    def __post_init__(self) -> None:
        self.before = self.visit.state
        self.state = self.before.model_copy(deep=bool(self.before.cart.lines or self.before.questions))
        self.state.cart, self.state.questions = self.state.cart.model_copy(deep=True), [*self.state.questions]
        self.visit, self.menu = replace(self.visit, state=self.state), self.visit.menu

    def edit(self, function: str, **arguments: Any) -> None:
        asked, self.state.last_line = [*self.state.questions], None
        self.calls.append(Call(function, {name: value for name, value in arguments.items() if value is not None}))
        (result,) = run_calls(self.visit, self.calls[-1:])
        self.is_sure &= not (result.refusal or any(isinstance(each, Problem) for each in result.outcomes))
        self.touched += [self.state.last_line] if self.state.last_line else []
        raised = [each for each in self.state.questions if not any(each is other for other in asked)]
        self.touched += raised
        self.cost += 0.15 * any(each.words for each in raised)  # an option was not clear

    def doubt(self, cost: float = 0, remark: Said | None = None) -> None:
        """Something was done that a model might do better."""
        self.is_sure, self.cost = False, self.cost + cost
        self.remarks += [remark] if remark and remark not in self.remarks else []

    def is_new(self, target: Target) -> bool:
        return self._recency(target) >= 0

    def _recency(self, target: Target) -> int:
        own = target.question or (target.line and (target.deal or target.line).id)
        is_own = (each is own or (isinstance(each, int) and each == own) for each in self.touched)
        return max((at for at, is_it in enumerate(is_own) if is_it), default=-1)

    def targets(self) -> list[Target]:
        """What "it" most likely means comes first."""
        state = self.state
        talked_of = [name for name in dict.fromkeys(state.discussed) if name in self.menu.dishes]
        waiting = [
            Target(each.candidates if each.about == "dish" else [each.item.name], each.item.quantity, question=each)
            for each in state.questions
        ]
        lines = [Target([line.dish], line.quantity, line) for line in reversed(state.cart.lines)]
        lines.sort(key=lambda each: ([each.dishes[0]] != talked_of, each.handle != f"#{self.before.last_line}"))
        is_in_cart = lines and lines[0].dishes == talked_of
        found = [*waiting, *([Target(talked_of)] if talked_of and not is_in_cart else []), *lines]
        found += [
            Target([part.dish], part.quantity * line.quantity, part, deal=line)
            for line in state.cart.lines
            for part in line.parts
        ]
        return sorted(found, key=lambda target: -self._recency(target))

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
