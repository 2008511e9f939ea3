"""Notice allergies in a message, a note or a form. One too many costs a warning, and one too few is dangerous.

Once a text speaks of an allergy, every major allergen in it counts, whatever the grammar. Rules make the exceptions.
"""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from itertools import groupby

from orderbot.ordering import allergens
from orderbot.ordering.allergens import UNNAMED
from orderbot.ordering.menu import Menu
from orderbot.ordering.state import State
from orderbot.ordering.words import keys
from orderbot.safeguards import allergy_rules as rules
from orderbot.safeguards.allergy_rules import Text
from orderbot.safeguards.allergy_words import NEVER_A_TASTE, pieces_of
from orderbot.wording.glossary import GLOSSED, Piece, Translation, in_english

_CUE = re.compile("allerg|coeliac|cant eat")  # in what a glossary gives
_MAJORS = ("allergen", "allergens")
_FOODS = (*_MAJORS, "food", "diet", "rare", "other", "dish", "coeliac")
_PUNCTUATION = ("comma", "stop", "question")
_OF_AN_ORDER = (*_FOODS, *_PUNCTUATION, "number", "want", "asks", "request", "with", "information")
_ENDS_A_STATEMENT = ("free", "everywhere", "fine", "barred", "not_food", "symptom", "a_list")


@dataclass
class Noticed:
    allergies: list[str] = field(default_factory=list)
    taken_back: list[str] = field(default_factory=list)
    spans: list[tuple[int, int]] = field(default_factory=list)  # the words that said so, which order nothing
    asks_which: bool = False  # an allergy is spoken of, and none is known
    is_for_another: bool = False
    mentioned: list[str] = field(default_factory=list)  # allergens in a message that shows no sign of an allergy


def notice(menu: Menu, state: State, message: str) -> Noticed:
    """In any language with a glossary. The allergies are named in English, for the kitchen."""
    translation = _best_translation(menu, message, state.language)
    noticed = _notice(menu, state, translation.english)
    noticed.spans = [translation.span_of(*span) for span in noticed.spans]
    return noticed


def _best_translation(menu: Menu, message: str, language: str) -> Translation:
    """ "Alergia: maní" is too short to change the conversation's language, and counts all the same."""
    tried = [in_english(message, each, menu) for each in dict.fromkeys([language, *GLOSSED])]
    cued = [each for each in tried if any(_is_a_foreign_cue(message, piece) for piece in each.pieces)]
    return min(cued or tried[:1], key=lambda each: sum(piece.kind == "word" for piece in each.pieces))


def _is_a_foreign_cue(message: str, piece: Piece) -> bool:
    return bool(_CUE.search(piece.english)) and piece.english.lower() != message[piece.start : piece.end].lower()


def _notice(menu: Menu, state: State, message: str) -> Noticed:
    text = Text(pieces_of(menu, message))
    asked, foods = text.find(*rules.ASKED), text.of_kind(*_FOODS)
    denied = _denied(text, menu, state) - asked
    excepted = denied | _of_dishes(text, asked) | text.find(*rules.BESIDE_THE_POINT)
    cues, pointed_at = text.find(rules.CUE), text.find(rules.POINTED_AT)
    found = (text.find(*rules.NAMED) & foods) | _avoided(text, asked) | (_more_of_the_list(text, state) - asked)
    if (found | cues | pointed_at | text.of_kind("symptom")) - excepted or (cues and text.of_kind("but")):
        found |= text.of_kind(*_MAJORS)
    found -= excepted
    said = found | cues | (pointed_at if found or state.discussed else set())
    if not (said or (denied and state.allergies)):
        return Noticed(mentioned=_names(text, text.of_kind(*_MAJORS) - excepted - asked))
    noticed = Noticed(_names(text, found), is_for_another=bool(found and text.of_kind("person")))
    noticed.spans = list(
        _spans(text, (said | denied | text.find(rules.SUBJECT)) - _for_the_kitchen(text, state), asked)
    )
    if denied and _is_own_word(text, state):
        taken_back = _names(text, denied & foods) or [UNNAMED]
        noticed.taken_back = [name for name in taken_back if name not in noticed.allergies]
    if said - excepted and not found and state.allergies in ([], [UNNAMED]):
        noticed.asks_which, noticed.allergies = True, [UNNAMED] if cues - excepted - asked else []
    return noticed


def _of_dishes(text: Text, asked: Set[int]) -> set[int]:
    """The allergens in "a hazelnut latte", "make it soy milk" and "is the salmon safe?" name what is to be eaten."""
    options = {at for at in text.find(rules.IN_A_DISH) if text.pieces[at].is_in_option}
    options |= {at for at, piece in enumerate(text.pieces) if piece.is_option and " " in piece.name} - text.find(
        *rules.OUTRIGHT
    )
    subjects = {at for at in text.of_kind(*_MAJORS) & asked if at and text.pieces[at - 1].name.endswith("the")}
    return options | (subjects - text.find(*rules.NAMED, *rules.AVOIDED))


def _denied(text: Text, menu: Menu, state: State) -> set[int]:
    if text.find(*rules.DOUBTED):
        return set()
    cleared = text.find(*rules.CLEARED, *[rules.NONE] * (state.asking == "allergy"))
    corrected = text.find(*rules.CORRECTED) - text.find(*rules.AVOIDED)
    if not text.find(rules.FIRST_NAMED) - corrected:  # no other food is the allergy, so this may be about a dish
        names = _names(text, corrected)
        in_cart = any(allergens.check(menu, line, names).contains for line in state.cart.lines)
        is_about_food = (
            in_cart
            or text.of_kind("dish")
            or text.find(rules.CUE)
            or not (state.noted_allergy or text.of_kind("sorry"))
        )
        corrected = set() if is_about_food else corrected
    return text.find(*rules.DENIED) | (cleared | corrected) - text.find(rules.FIRST_NAMED)


def _is_own_word(text: Text, state: State) -> bool:
    """That one of a party is not allergic clears nothing, unless it is a correction."""
    is_correction = bool(text.of_kind("sorry", "remove", "scratch"))
    is_a_party = state.speaks_for_others or text.of_kind("person")
    return (is_correction or not is_a_party) and not text.find(rules.QUOTED)


def _avoided(text: Text, asked: Set[int]) -> set[int]:
    """ "No egg" on a dish is a taste, and so is a topping left off. "No nuts" is not, unless the customer says so."""
    pieces, left_off = text.pieces, text.find(rules.LEFT_OFF)
    wishes = text.find(rules.FREE_OF) | (left_off if text.of_kind("dish") else set())
    toppings = {at for at in wishes if pieces[at].is_option}
    is_wary = bool(text.of_kind("caution", "no", "not", "cant", "avoid"))
    wary_of = {at for at, piece in enumerate(pieces) if is_wary and keys(piece.name) in NEVER_A_TASTE}
    maybe = text.find(*rules.AVOIDED_OR_DISLIKED) | wary_of
    sure = text.find(*rules.AVOIDED) | (set() if text.find(*rules.A_TASTE) else maybe - toppings - asked)
    return sure & text.of_kind(*_MAJORS)


def _more_of_the_list(text: Text, state: State) -> set[int]:
    """Foods that answer "What are you allergic to?", or that go on from an earlier allergy, need no word for it."""
    bare, majors = text.find(rules.BARE_LIST), text.of_kind(*_MAJORS)
    loose = set() if text.of_kind("dish", "want", "number", "with", "dislike") else majors - text.find(rules.ORDERED)
    if state.asking == "allergy":
        return bare & text.of_kind(*_FOODS) | loose
    bare &= majors | {at for at in text.of_kind("food") if not text.pieces[at].is_option}
    if state.questions and not text.of_kind("too"):  # "Prawn" may answer "Which filling?"
        return set()
    if state.noted_allergy or UNNAMED in state.allergies or (state.allergies and text.of_kind("too")):
        return bare | loose
    return bare if state.allergies and text.find(rules.GOES_ON) else set()


def _for_the_kitchen(text: Text, state: State) -> set[int]:
    """In "a kung pao, no nuts, I'm allergic", the nuts are also to be left off."""
    first_dish, pieces, kept = min(text.of_kind("dish"), default=len(text.pieces)), text.pieces, set[int]()
    left_off = sorted(text.find(rules.LEFT_OFF))
    for start in (at for at in left_off if pieces[at].kind in ("no", "avoid", "cant")):
        end = next(at for at in range(start + 1, len(pieces) + 1) if at not in left_off and not text.is_quiet(at))
        is_topping = any(piece.is_option for piece in pieces[start:end])
        if (start > first_dish and pieces[start].kind == "no") or (
            is_topping and (start > first_dish or state.cart.lines)
        ):
            kept.update(range(start, end))
    return kept


def _spans(text: Text, said: Set[int], asked: Set[int]) -> Iterator[tuple[int, int]]:
    """Each stretch that states an allergy, with its "I have a" and "so please be careful"."""
    pieces = text.pieces
    breaks = (text.of_kind(*_OF_AN_ORDER) - said) | (said & asked & text.of_kind(*_FOODS))
    for is_a_break, places in groupby(range(len(pieces)), breaks.__contains__):
        run = list(places)
        ends = [at for at in run if at in said or (pieces[at].kind in _ENDS_A_STATEMENT and not said.isdisjoint(run))]
        stands_alone = all(
            at in (-1, len(pieces)) or pieces[at].kind in _PUNCTUATION for at in (run[0] - 1, run[-1] + 1)
        )
        if said and not is_a_break and stands_alone and (ends or all(map(text.is_quiet, run))):
            yield pieces[run[0]].start, pieces[run[-1]].end
        elif not is_a_break and ends:
            yield pieces[run[0]].start, pieces[ends[-1]].end


def _names(text: Text, places: Set[int]) -> list[str]:
    """In the customer's own words, each allergy once."""
    names: dict[tuple[str, ...], str] = {}
    for piece in (text.pieces[at] for at in sorted(places)):
        within = [word for word in piece.name.split() if piece.kind == "dish" and allergens.majors(word)]
        for name in ["gluten"] if piece.kind == "coeliac" else within or [piece.name[:80]]:
            names.setdefault(keys(name), name)
    for synonyms in allergens.SYNONYMS:
        for repeat in [key for key in synonyms if key in names][1:]:
            del names[repeat]
    return list(names.values())
