"""A message in another language: the English that its glossary gives, and what must stay as it was written."""

import re
from collections.abc import Iterator, Sequence, Set
from typing import Any

from orderbot.engines.engine import Plan
from orderbot.engines.reader.bench import Bench, Remark
from orderbot.engines.reader.foreign_details import ANNOUNCES, details_in, is_on_menu
from orderbot.engines.reader.language import english
from orderbot.engines.reader.responses import NotFollowed, Quoted
from orderbot.engines.reader.spans import without
from orderbot.ordering.items import NOTES_APART, Pick
from orderbot.ordering.matching.spelling import is_everyday
from orderbot.ordering.words import fold, is_unspaced
from orderbot.tools.calls import Call
from orderbot.tools.visit import Visit
from orderbot.wording.detection import is_sign_of
from orderbot.wording.glossary import CLAUSE_ENDS, Piece, in_english


class ForeignMessage:
    """A clause with a word that nobody knows is kept from the reader, as that word may be a "not" or a "yesterday"."""

    def __init__(self, visit: Visit, message: str) -> None:
        self._visit, language, menu = visit, visit.state.language, visit.menu
        details = list(details_in(visit, in_english(message, language, menu)))
        self._details = {each.field: each.text for each in details}
        message = without(message, [each.span for each in details])
        clauses = _clauses(in_english(message, language, menu).pieces)
        strange = [(clause[0].start, clause[-1].end) for clause in clauses if not self._is_known(clause)]
        self._strange = [message[start:end] for start, end in strange]
        self._translation = in_english(without(message, strange), language, menu)
        self.english = self._translation.english
        self.has_more = bool(details or strange)  # than the English holds

    def _is_known(self, clause: Sequence[Piece]) -> bool:
        """What follows "sin" or "不要" may be anything: it is a wish for the kitchen."""
        is_a_wish = False
        for piece in clause:
            if piece.english in ANNOUNCES:  # with no address or name after it
                return False
            if piece.kind != "word":
                is_a_wish = piece.english == "without"
            elif not (is_a_wish or self._is_readable(piece)):
                return False
            else:
                is_a_wish = is_a_wish and is_unspaced(piece.english)
        return True

    def _is_readable(self, piece: Piece) -> bool:
        word = fold(piece.english)
        is_english = (is_everyday(word) or word in english().words) and not is_sign_of(self._visit.state.language, word)
        return piece.is_proper or is_english or not word.isalpha() or is_on_menu(self._visit.menu, piece)

    def complete(self, plan: Plan) -> Plan:
        """The plan for the English, with the details, and with the customer's own words wherever it quotes any."""
        state, notes = self._visit.state, self._notes_of(plan.calls)
        plan.calls = [Call(call.name, self._as_written(call.arguments, notes)) for call in plan.calls]
        has_cart = bool(state.cart.lines or state.questions)
        if self._details and state.visit_orders and not (has_cart or plan.calls):
            plan.remarks.append(Remark("already_placed"))
        elif self._details:
            plan.calls.append(Call("place_order", self._details))
        plan.not_understood = [*map(self._translation.as_written, plan.not_understood), *self._strange]
        if self._strange or any(isinstance(each, NotFollowed) for each in plan.remarks):
            others = [each for each in plan.remarks if not isinstance(each, NotFollowed)]
            plan.remarks = [NotFollowed([Quoted(text[:80]) for text in plan.not_understood]), *others]
            plan.calls = plan.calls or [Call("get_cart")] * has_cart
            plan.is_sure = False
        return plan

    def _as_written(self, value: Any, notes: Set[str], key: str = "") -> Any:
        """Notes, details, and the name of a dish that the menu lacks."""
        if isinstance(value, list):
            return [self._as_written(part, notes, key) for part in value]
        if isinstance(value, dict) and key == "options":
            english = Pick.model_validate(value).words
            said = re.sub("^no ", "without ", english)  # as the glossary gave it
            own = self._translation.as_written(said)
            return {"name": own, "is_note": True} if english in notes and own != said else value
        if isinstance(value, dict) and value.get("among"):  # its name is only quoted, in a question
            value = {**value, "name": self._translation.as_written(value["name"])}
        if isinstance(value, dict):
            return {name: self._as_written(part, notes, name) for name, part in value.items()}
        is_unknown_dish = key == "name" and not self._visit.menu.find_dishes(value)
        return self._translation.as_written(value) if is_unknown_dish or key in ("note", "address") else value

    def _notes_of(self, calls: Sequence[Call]) -> set[str]:
        """Only the cart can tell a note from an option."""
        bench = Bench(self._visit)
        for call in (call for call in calls if call.name in ("add_items", "change_item")):
            bench.edit(call.name, **call.arguments)
        lines = [*bench.state.cart.lines, *filter(None, (each.so_far for each in bench.state.questions))]
        return {note for line in lines for each in line.walk() for note in each.note.split(NOTES_APART)}


def _clauses(pieces: Sequence[Piece]) -> Iterator[list[Piece]]:
    clause: list[Piece] = []
    for piece in (*pieces, None):
        if piece and piece.english not in CLAUSE_ENDS:
            clause += [piece] if clause or piece.english or piece.kind != "mark" else []  # not the "¿"
        elif clause:
            yield clause
            clause = []
