"""Decide which of a model's words the customer may see. Facts stay code's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from orderbot.engines.waiter import claims
from orderbot.engines.waiter.amounts import Prices
from orderbot.engines.waiter.mentions import dishes_named, mentions, without_names
from orderbot.ordering.bill import Bill
from orderbot.ordering.menu import Menu
from orderbot.ordering.words import bare, storable
from orderbot.tools.visit import Visit

_SENTENCE = re.compile(r"(?:[^.!?。！？\n]|(?<=\d)\.(?=\d)|(?<=\b[Nn][or])\.(?= ?\d))+[.!?。！？]*[\"”»)]*\s*")
_DECORATION = re.compile(r"[*`]|^ *#+ |(?<!\w)_|_(?!\w)", re.MULTILINE)
_MARKUP = re.compile(r"[{}<>\[\]%]")
_LONGEST = 900
_SHORT = 3  # words, as in "Great choice!"

ADVICE = {
    "allergens": "spoke of allergens, diets or safety. Call get_item_info with check_for, or search_menu, instead",
    "state": "spoke of what was done with the cart or an order. Only a call does that, or tells of it",
    "price": "gave an amount that is not the menu's price of the dish before it. Leave it out, or call get_quote",
    "promise": "promised a time or money off, or held a link or markup",
    "form": "were too long, or not in English, Spanish, French, German or Chinese",
}


@dataclass
class Talk:
    text: str = ""  # what may be shown
    faults: list[str] = field(default_factory=list)  # keys of ADVICE
    dishes: list[str] = field(default_factory=list)  # that it names, in the sentences that gave way too

    @property
    def asks(self) -> bool:
        return bool(re.search("[?？]", self.text))


def checked(visit: Visit, message: str, text: str, quoted: Sequence[Bill] = (), *, beside_calls: bool) -> Talk:
    menu, text = visit.menu, _DECORATION.sub("", storable(text)).strip()
    if len(text) > _LONGEST:
        return Talk(faults=["form"])
    prices = Prices(menu, visit.rules, message, quoted)
    supposed = _supposed(menu, message, prices)
    sentences = _SENTENCE.findall(text)
    faults = [_fault(menu, each, prices) or _bears_out(each, supposed) for each in sentences]
    kept = [each for each, fault in zip(sentences, faults, strict=True) if not fault]
    if "allergens" in faults:  # what is left could be the "Yes!" before "It has no nuts"
        kept = [each for each in kept if is_a_question(each)]
    elif any(faults):
        kept = [each for each in kept if len(bare(each)) > _SHORT or is_a_question(each)]
    if beside_calls:
        kept = [each for each in kept if not (is_a_question(each) and claims.has("routine", each))]
    return Talk("".join(kept).strip(), list(dict.fromkeys(filter(None, faults))), dishes_named(menu, text))


def _fault(menu: Menu, sentence: str, prices: Prices) -> str | None:
    words, prices_are_true = _own_words(menu, sentence), prices.are_true(sentence)
    if claims.has("allergens", words) or (claims.has("foods", words) and claims.has("denial", words)):
        return "allergens"
    if claims.has("state", words):
        return "state"
    if claims.has("promises", words) or _MARKUP.search(words):
        return "promise"
    return None if prices_are_true else "price"


def _supposed(menu: Menu, message: str, prices: Prices) -> str | None:
    """What the customer's message is about, if a mere "it is" would then state a fact."""
    words = _own_words(menu, message)
    if claims.has("allergens", words) or (claims.has("foods", words) and _may_ask(message)):
        return "allergens"
    return "state" if claims.has("state", words) else "price" if prices.were_supposed else None


def _bears_out(sentence: str, supposed: str | None) -> str | None:
    """There are too many ways to call a dish safe to list them, so no statement passes where that is the subject."""
    if supposed == "allergens":
        return None if is_a_question(sentence) and not claims.has("verdict", sentence) else supposed
    return supposed if claims.starts_with("verdict", sentence.lstrip("¡")) else None


def _own_words(menu: Menu, text: str) -> str:
    return without_names(text, mentions(menu, text))


def is_a_question(sentence: str) -> bool:
    return sentence.rstrip(' \n"”»)').endswith(("?", "？"))


def _may_ask(message: str) -> bool:
    return bool(re.search("[?？¿吗]", message)) or claims.has("asking", message)
