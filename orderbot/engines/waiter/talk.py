"""Decide which of a model's words the customer may see. Facts stay code's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from orderbot.engines.engine import Request
from orderbot.engines.waiter import claims
from orderbot.engines.waiter.amounts import amounts_in
from orderbot.engines.waiter.mentions import dishes_named, mentions, number_in, without_names
from orderbot.engines.waiter.prices import Prices
from orderbot.ordering.bill import Bill
from orderbot.ordering.menu import Menu
from orderbot.ordering.words import bare, fold, storable
from orderbot.wording import language_of

_SENTENCE = re.compile(r"(?:[^.!?。！？\n]|(?<=\d)\.(?=\d)|(?<=\b[Nn][or])\.(?= ?\d))+[.!?。！？]*[\"”»)]*\s*")
_DECORATION = re.compile(r"[*`]|^ *#+ |(?<!\w)_|_(?!\w)", re.MULTILINE)
_MARKUP = re.compile(r"[{}<>\[\]%]")
_ON_THE_ORDER = ("add_items", "change_item", "remove_item", "cancel_order", "get_order")
_LONGEST = 900
_SHORT = 3  # words, as in "Great choice!"

ADVICE = {
    "allergens": "spoke of allergens, diets or safety. Call get_item_info with check_for, or search_menu, instead",
    "state": "seemed to tell of the cart or an order, or said yes to something unchecked. Use a call, or name the dish",
    "price": "gave an amount that is not the menu's price of the dish before it. Leave it out, or call get_quote",
    "promise": "promised a time or money off, or held a link or markup",
    "adrift": "stated something that cannot be checked. Use a call, name the dish, or end with a question",
    "form": "were too long, or not in English, Spanish, French, German or Chinese",
}


@dataclass
class Talk:
    text: str = ""  # what may be shown
    faults: list[str] = field(default_factory=list)  # keys of ADVICE
    dishes: list[str] = field(default_factory=list)  # that it names, in the sentences that gave way too
    moves_on: bool = False  # it asked what code asks next

    @property
    def asks(self) -> bool:
        return bool(re.search("[?？]", self.text))


def checked(request: Request, text: str, quoted: Sequence[Bill] = (), *, beside_calls: bool) -> Talk:
    menu, rules, text = request.visit.menu, request.visit.rules, _DECORATION.sub("", storable(text)).strip()
    if len(text) > _LONGEST or (language_of(without_names(text, mentions(menu, text))) or "en") not in claims.LANGUAGES:
        return Talk(faults=["form"])
    prices, sentences = Prices(menu, rules, request.message, quoted), _SENTENCE.findall(text)
    routine = [each for each in sentences if _is_routine(each, beside_calls=beside_calls)]
    sentences = [each for each in sentences if each not in routine]
    supposed = _supposed(request, prices, beside_calls=beside_calls)
    faults = [_fault(menu, each, prices) or _bears_out(menu, each, supposed) for each in sentences]
    kept = [each for each, fault in zip(sentences, faults, strict=True) if not fault]
    if "allergens" in faults:  # what is left could be the "Yes!" before "It has no nuts"
        kept = [each for each in kept if is_a_question(each)]
    elif any(faults):
        kept = [each for each in kept if len(bare(each)) > _SHORT or is_a_question(each)]
    talk = Talk("".join(kept).strip(), [*dict.fromkeys(filter(None, faults))], dishes_named(menu, text), bool(routine))
    is_founded = beside_calls or talk.asks or amounts_in(talk.text, rules) or _is_of_a_dish(request, talk.text)
    is_adrift = kept and not (is_founded or _is_a_courtesy(kept))
    return Talk("", talk.faults or ["adrift"], talk.dishes, talk.moves_on) if is_adrift else talk


def _is_of_a_dish(request: Request, text: str) -> bool:
    """It names one, or it answers a question that does. "It's fifteen" must say what is."""
    menu, message = request.visit.menu, request.message
    is_an_answer = _may_ask(message) and mentions(menu, message)
    has_number_word = any(word.text.isalpha() and (number_in(word) or 0) > 2 for word in bare(text))
    return bool(mentions(menu, text) or (is_an_answer and not has_number_word))


def _is_a_courtesy(sentences: Sequence[str]) -> bool:
    """Unlike "the scooter is just round the corner", which no list of claims would hold."""
    last = next((each for each in reversed(sentences) if len(bare(each)) > _SHORT), "".join(sentences))
    return claims.has("courtesy", last)


def _is_routine(sentence: str, *, beside_calls: bool) -> bool:
    """Code asks these itself, and a yes must be to code's own "Shall I place it?"."""
    kinds = ("routine", "anything_else") if beside_calls else ("routine",)
    return is_a_question(sentence) and any(claims.pattern(kind).search(fold(sentence)) for kind in kinds)


def _fault(menu: Menu, sentence: str, prices: Prices) -> str | None:
    words, prices_are_true = _own_words(menu, sentence), prices.are_true(sentence)
    if _is_of_allergens(words):
        return "allergens"
    if claims.has("state", words):
        return "state"
    if claims.has("promises", words) or _MARKUP.search(words):
        return "promise"
    return None if prices_are_true else "price"


def _is_of_allergens(words: str) -> bool:
    return claims.has("allergens", words) or (claims.has("foods", words) and claims.has("denial", words))


def _supposed(request: Request, prices: Prices, *, beside_calls: bool) -> str | None:
    """What a mere "it is" would state, given the customer's message."""
    message, reading = request.message, request.fallback
    words = _own_words(request.visit.menu, message)
    if _is_of_allergens(words) or (claims.has("foods", words) and claims.has("holding", words) and _may_ask(message)):
        return "allergens"
    if not beside_calls and reading.is_sure and any(call.name in _ON_THE_ORDER for call in reading.calls):
        return "undone"
    if prices.were_supposed or (not beside_calls and re.search(r"\b\d{1,2}\b", words)):
        return "price"
    return "state" if claims.has("state", words) or (_may_ask(message) and words == message) else None


def _bears_out(menu: Menu, sentence: str, supposed: str | None) -> str | None:
    """There are too many ways to say "it's safe" or "done" to list, so no statement passes where that is the point."""
    is_a_verdict = claims.starts_with("verdict", sentence.lstrip("¡"))
    if supposed == "allergens":
        return supposed if is_a_verdict or not is_a_question(sentence) else None
    if is_a_question(sentence) or (supposed != "price" and mentions(menu, sentence)):
        return None
    return "state" if supposed == "undone" else supposed if is_a_verdict else None


def _own_words(menu: Menu, text: str) -> str:
    return without_names(text, mentions(menu, text))


def is_a_question(sentence: str) -> bool:
    return sentence.rstrip(' \n"”»)').endswith(("?", "？"))


def _may_ask(message: str) -> bool:
    return bool(re.search("[?？¿吗]", message)) or claims.has("asking", message)
