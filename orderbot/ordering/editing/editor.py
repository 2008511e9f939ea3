"""Add to the cart, and answer what it asks. Every line goes in through `Editor.put`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf

from orderbot.ordering import problems
from orderbot.ordering.cart import Line
from orderbot.ordering.editing.answers import pair_up
from orderbot.ordering.editing.lines import build
from orderbot.ordering.editing.seating import Seating
from orderbot.ordering.editing.selection import select
from orderbot.ordering.items import Item, PartItem, item_of
from orderbot.ordering.outcome import Problem
from orderbot.ordering.questions import Question
from orderbot.ordering.refusal import Refusal
from orderbot.ordering.state import State
from orderbot.ordering.stock import Stock

_MOST_QUESTIONS = 20
_MOST_LEFT_OUT = 10


@dataclass
class Editor:
    """A dish that is refused is noted among the problems `met`, and keeps no other out."""

    stock: Stock
    state: State
    met: list[Problem] = field(default_factory=list)

    def put(
        self, item: Item, base: Line | None = None, instead_of: Line | None = None, answers: Question | None = None
    ) -> bool:
        """Into the cart, or among the questions. False if it was refused, which leaves all as it was."""
        if answers:
            item, base = answers.completed_by(item), answers.so_far
        try:
            result, met = build(self.stock, select(self.stock.menu, item), base)
            self._keep(result, instead_of, answers)
        except Refusal as refusal:
            self._report(refusal.args)
            return False
        self._report(met)
        return True

    def _keep(self, result: Line | Question, instead_of: Line | None, answered: Question | None) -> None:
        state, cart = self.state, self.state.cart
        at = next((at for at, each in enumerate(state.questions) if each is answered), len(state.questions))
        if isinstance(result, Line):
            state.last_line = cart.put(result, self.stock.rules.max_quantity, instead_of).id
            del state.questions[at : at + 1]
            return
        if at >= _MOST_QUESTIONS:
            raise Refusal(problems.TooManyQuestions(result.item.name))
        result.replaces = answered.replaces if answered else instead_of
        state.questions[at : at + 1] = [result]
        cart.lines = [line for line in cart.lines if line is not instead_of]

    def _report(self, met: Sequence[Problem]) -> None:
        self.met += met
        names = [*self.state.left_out, *(each.name for each in met if isinstance(each, problems.NotAdded))]
        self.state.left_out = list(dict.fromkeys(names))[-_MOST_LEFT_OUT:]

    def add(self, items: Sequence[Item]) -> None:
        """An item may answer a question that was waiting, or be a dish that a waiting deal lacks."""
        questions = self.state.questions
        answered = pair_up(self.stock.menu, items, questions) | {
            at: self._some_of(item.answers, item.quantity if "quantity" in item.model_fields_set else inf)
            for at, item in enumerate(items)
            if item.answers is not None and item.answers in range(len(questions))
        }
        for at, question in answered.items():
            self.put(items[at], answers=question)
        others = [item for at, item in enumerate(items) if at not in answered]
        for rest in [rest for item in others if (rest := self._fill_deals(item))]:
            self.put(rest)

    def add_again(self, line: Line, rest: Item | None = None) -> None:
        """A line that was made earlier, at today's prices and stock. `rest` had yet to go on it."""
        menu = self.stock.menu
        if line.dish not in menu.dishes:
            self._report([problems.OffTheMenu(line.dish)])
            return
        line = line.model_copy(deep=True)
        for each in (each for each in line.walk() if each.dish in menu.dishes):
            offered = {key.name for key in menu.options_of(menu.dishes[each.dish])}  # its group may have been renamed
            gone = [choice for choice in each.taken if choice.name not in offered]
            self._report([problems.OptionWithdrawn(choice.name) for choice in gone])
            each.choices = tuple(choice for choice in each.choices if choice not in gone)
        item = item_of(line)
        item.options += rest.options if rest else []
        item.parts += rest.parts if rest else []
        self.put(item)

    def answer(self, candidate: str) -> None:
        """To the first question."""
        question = self._some_of(0, 1) if self.state.questions[0].about == "part" else self.state.questions[0]
        self.put(question.answer(candidate), answers=question)

    def _fill_deals(self, item: Item) -> Item | None:
        """What is left of the item."""
        questions, left, at = self.state.questions, item.quantity, 0
        while left >= 1 and at < len(questions):
            if parts := self._as_parts(item, questions[at])[: int(left)]:
                question, count = self._some_of(at, 1), len(questions)
                self.put(Item(name=question.item.name, parts=parts), answers=question)
                left -= len(parts)
                at -= count - len(questions)  # a deal that is now complete has left the list
            at += 1
        return item if left == item.quantity else item.model_copy(update={"quantity": left}) if left else None

    def _as_parts(self, item: Item, question: Question) -> list[PartItem]:
        """One for each place that the deal in question has for this dish."""
        menu, asked = self.stock.menu, question.part
        if asked is None or item.parts:
            return []
        given = PartItem(name=item.name, options=item.options)
        if question.about == "part" and question.label:
            deal = menu.dishes[question.item.name]
            seats = Seating(self.stock, deal, question.so_far).open
            fits = {slot: select(menu, given, menu.upcharges(deal, slot)).dishes for slot in set(deal.seats)}
            return [given.model_copy(update={"seat": seat}) for seat in seats if fits[deal.seats[seat]]]
        if not select(menu, given, question.candidates if question.about == "part" else [asked.name]).dishes:
            return []
        return [given.model_copy(update={"quantity": asked.quantity})]

    def _some_of(self, at: int, count: float) -> Question:
        """Two set meals need not have the same main, nor two colas the same size. The rest go on waiting."""
        question = self.state.questions[at]
        if 1 <= count < question.item.quantity:
            some = question.item.model_copy(update={"quantity": count})
            question.item.quantity -= count
            self.state.questions.insert(at, question.model_copy(update={"item": some, "replaces": None}))
        return self.state.questions[at]
