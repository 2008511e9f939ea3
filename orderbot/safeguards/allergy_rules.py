"""The rules about allergies, each a regular expression over the kinds of piece that allergies.toml lists.

Braces hold the pieces that a rule finds. It passes over quiet pieces, except straight after a "!".
"""

import re
from collections.abc import Sequence
from functools import cache

from orderbot.safeguards.allergy_words import KINDS, Piece

_QUIET = ("degree", "caution", "sorry", "too", "me", "person", "article", "is", "them", "glue")
_SHORTHAND = {
    "MAJOR": "[allergen allergens]",
    "MAJORS": "(MAJOR ([comma and]* MAJOR)*)",
    "FOOD": "[allergen allergens food diet]",
    "FOODS": "(FOOD (FOOD | (comma FOOD)* comma? and FOOD)*)",
    "ANY": "[allergen allergens food diet rare]",
    "MORE": "([comma and]* FOOD | [comma and]+ rare (?= (END | and)))*",
    "START": "(^ | [comma stop question but])",
    "END": "(?= ($ | [comma stop question but]))",
    "HARMLESS": "(?! (and FOOD)* comma? [allergy allergic the_list free barred])",
}

# Stating an allergy.
POINTED_AT = "{cant!} them! END"  # "is there peanut in it? My son can't have it"
SUBJECT = "[me person]! {[number rare other]!} (?= ([allergic allergic_to cant] | MAJOR! allergy))"  # "my son Sam is"
CUE = "{[allergic_to allergic allergy coeliac the_list]}"
FIRST_NAMED = "(?<! not!) allergic_to {FOOD}"
NAMED = (
    "allergic_to {(ANY | other | dish) MORE}",  # "allergic to nuts, kiwi and quinoa"
    "[allergy allergic] {FOOD MORE}",  # "allergies: kiwi, soy"
    "{(FOOD [comma and]+ | rare and)* (FOOD | rare!)} allergy",  # "a kiwi and a soy allergy"
    "{FOODS} allergic",  # "kiwi makes me swell up"
    "{ANY} [comma stop]* allergic_to! them",  # "no mushrooms, I'm allergic to them"
    "no {FOODS} [comma stop]* [allergic allergy] END",  # "no onions, I'm allergic"
    "cant {food MORE}",  # "I can't eat kiwi"
    "{coeliac}",
)
BARE_LIST = "START and? no? (?<! article!) {ANY MORE} END"  # "oh and sesame too", but not "and the prawns"
ORDERED = "article! {MAJOR}"
GOES_ON = "{^ and!}"
NONE = "^ {[no scratch]} stop? $"  # as the answer to "What are you allergic to?"

# What is no allergy, though it stands beside one.
DENIED = (
    "not {[allergic_to allergic] FOODS? | coeliac}",  # "I'm not allergic to soy"
    "{FOOD [number comma stop]* not allergic_to!} them",  # "scrap the soy, I'm not allergic to that"
    "not {FOODS? allergy}",  # "I don't have a soy allergy"
    "START no! {allergen! allergy}",  # "no nut allergy", but not "no nuts, allergy"
    "no! {allergy}",  # "no allergies"
    "[remove scratch] {allergen! allergy | (FOODS | rare | other) the_list}",  # "take soy off my allergies"
)
CLEARED = (
    "(^ | [comma stop]) {FOOD (and FOOD)+} fine",  # "egg and soy are fine"
    "(?<! [no article]!) {FOOD} fine",  # "soy is fine", but not "the prawns are fine"
    "(START | FOOD) and? fine_with {FOODS} HARMLESS",  # "I can eat soy"
)
CORRECTED = (  # unless they are about a dish
    "not! {FOODS} HARMLESS",  # "nuts, not soy"
    "scratch {FOODS}",
    "remove {FOODS} a_list",
)
QUOTED = "{[other rare not caution]} [not remove scratch]"  # "I never said I'm not allergic", "don't remove it"
DOUBTED = (
    "{unsure}",
    "not {[degree them]!} MAJORS? [allergic allergic_to allergy]",  # "it's not a mild nut allergy"
    "[comma but] {[me person]!} [allergic allergy]? END",  # "I'm not allergic to nuts but my son is"
    "(START | not allergic_to FOODS) {[allergic allergy symptom cant avoid]} END",  # "…, just intolerant"
)
IN_A_DISH = "(^ | [comma stop article dish number]) {[allergen allergens food]!+} dish!"  # "a hazelnut latte"
OUTRIGHT = ("[allergic_to and cant avoid no] {FOOD}", "{FOOD} [allergy allergic]")
BESIDE_THE_POINT = (
    "dish with {FOODS} HARMLESS",  # "a lo mein with egg"
    "[want number] {FOODS} HARMLESS",  # "can I have the prawns"
    "dislike {FOODS} HARMLESS",
    "free! {MAJOR} HARMLESS",  # "lactose free milk"
    "{allergic_to not_food} (?! [comma and]* ANY)",  # "allergic to cats"
    "{not_food allergy}",
)

# Avoiding a major allergen, with no word for an allergy.
AVOIDED = (
    "[cant nothing_with] (FOOD [comma and]*)* with? {MAJOR}",  # "I can't have dairy"
    "(fine_with FOODS | fine) comma? but? not! {MAJOR}",  # "I can have egg but not milk"
    "START {MAJORS} other! [me person]",  # "cashews set me off"
    "remove {MAJORS} everywhere",
    "{MAJOR} (barred | cant END)",  # "nuts are a no go"
    "[me person] {MAJORS} free",  # "I'm gluten free"
)
AVOIDED_OR_DISLIKED = ("avoid {MAJORS}", "no {MAJORS} everywhere", "{MAJORS} free")
FREE_OF = "{MAJOR!} free"
LEFT_OFF = "{[no avoid cant] FOODS} (?! (and? FOOD)* everywhere)"
A_TASTE = ("{dislike} (?! (ANY | other | dish))", "not {[allergy allergic]} (?! FOOD)")  # "I just don't like them"
ASKED = (
    "{asks! [^ stop question]!*}",
    "START {is! dish! [^ stop question]!*}",
    "(^ | [comma stop question]!) {[^ comma stop question want request]!*} question",
)

_LETTERS = {kind: chr(0x100 + at) for at, kind in enumerate(KINDS)}
_PASS = f"[{''.join(_LETTERS[kind] for kind in _QUIET)}]*"
_SIGNS = {"{": "(", "}": ")", "(": "(?:", "^": f"^{_PASS}", "(?=": f"(?={_PASS}", "(?!": f"(?!{_PASS}", "(?<!": "(?<!"}
_NOTATION = re.compile(r"(\[.*?\]|[a-z_]+)(!?)|\(\?<?[=!]|\S")


class Text:
    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.pieces = pieces
        self._letters = "".join(_LETTERS[piece.kind] for piece in pieces)

    def find(self, *rules: str) -> set[int]:
        """The places of the pieces that any of the rules finds, but for quiet ones in their midst."""
        spans = (found.span(1) for rule in rules for found in _compiled(rule).finditer(self._letters))
        return {at for start, end in spans for at in range(start, end) if at == start or not self.is_quiet(at)}

    def of_kind(self, *kinds: str) -> set[int]:
        return {at for at, piece in enumerate(self.pieces) if piece.kind in kinds}

    def is_quiet(self, at: int) -> bool:
        return at < len(self.pieces) and self.pieces[at].kind in _QUIET


@cache
def _compiled(rule: str) -> re.Pattern[str]:
    while shorthand := re.search("[A-Z]+", rule):
        rule = rule.replace(shorthand[0], _SHORTHAND[shorthand[0]], 1)
    return re.compile("".join(map(_regex, _NOTATION.finditer(rule))))


def _regex(token: re.Match[str]) -> str:
    if not token[1]:
        return _SIGNS.get(token[0], token[0])
    letters = "".join(_LETTERS.get(kind, kind) for kind in token[1].strip("[]").split())
    return f"[{letters}]" if token[2] else f"(?:[{letters}]{_PASS})"
