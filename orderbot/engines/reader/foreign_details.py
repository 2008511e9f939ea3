"""Cut an address or a name out of a message in another language, so that no glossary touches it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from orderbot.ordering.matching.spelling import is_very_common
from orderbot.ordering.menu import Menu
from orderbot.tools.visit import Visit
from orderbot.wording.glossary import CLAUSE_ENDS, Piece, Translation, glossary

# As the glossaries give them.
ANNOUNCES = {"my address is": "address", "deliver to": "address", "my name is": "name"}
_LEADS_IN = {"", "i am", "it is", "is", "for", "yes", "ok", "hello", "to", "in", "the", "a"}
_WITHIN = {"", "the", "of", "and", "a", "to", "in", "number"}  # "María de la Cruz"
_PHONE = re.compile(r"\d(?:[ .-]?\d){7}")
_LONGEST = {"name": 60, "address": 300}


class Detail(NamedTuple):
    field: str
    text: str
    span: tuple[int, int]  # with the words that announce it


def is_on_menu(menu: Menu, piece: Piece) -> bool:
    """A name of the menu's, a word of one, or a slip for such a word."""
    spelt = menu.spell(piece.english) if piece.kind == "word" and piece.english.isalpha() else []
    return piece.kind in ("name", "food") or any(menu.speller.knows(each.key) for each in spelt)


def details_in(visit: Visit, translation: Translation) -> Iterator[Detail]:
    message, pieces = translation.message, translation.pieces
    starts = {ANNOUNCES[piece.english]: at + 1 for at, piece in enumerate(pieces) if piece.english in ANNOUNCES}
    street = glossary(visit.state.language).street.search(message)
    if street and "address" not in starts:
        starts["address"] = next(at for at, piece in enumerate(pieces) if piece.end > street.start())
    if not starts and visit.state.asking in _LONGEST and "?" not in translation.english:
        leading = (piece.kind == "mark" or piece.english in _LEADS_IN for piece in pieces)
        starts[str(visit.state.asking)] = next((at for at, leads in enumerate(leading) if not leads), len(pieces))
    for field, first in starts.items():
        sure_until = street.end() if street and field == "address" else 0
        if own := _stretch(visit.menu, message, pieces[first:], field, sure_until):
            text, lead = message[own[0].start : own[-1].end], first
            while lead and pieces[lead - 1].is_translated and pieces[lead - 1].english in {*_LEADS_IN, *ANNOUNCES}:
                lead -= 1
            if any(map(str.isalpha, text)) and any(map(str.isdigit, text)) == (field == "address"):
                yield Detail(field, text[: _LONGEST[field]], (pieces[lead].start, own[-1].end))


def _stretch(menu: Menu, message: str, pieces: Sequence[Piece], field: str, sure_until: int) -> list[Piece]:
    """As far as the first thing that means something else. An address may go on after a comma, and a name not."""
    own: list[Piece] = []
    joint = 0  # the last comma or "and"
    for piece in pieces:
        if piece.start >= sure_until:
            if piece.english in CLAUSE_ENDS and (field == "name" or piece.english in "!?;"):
                break
            joint = len(own) if piece.english in {*CLAUSE_ENDS, "and"} else joint
            if is_on_menu(menu, piece) and not (piece.is_proper and piece.kind == "food"):
                own = own[:joint] if joint or not sure_until else own
                break
            if _means_something(piece, field, is_first_part=not joint) or _PHONE.match(message, piece.start):
                break
        own += [piece] if own or piece.kind != "mark" else []
    while own and own[-1].start >= sure_until and (own[-1].kind == "mark" or own[-1].english in _WITHIN - {"a"}):
        own.pop()
    return own if any(piece.kind == "word" for piece in own) else []


def _means_something(piece: Piece, field: str, *, is_first_part: bool) -> bool:
    if piece.kind == "word":
        return field == "name" and piece.english.isascii() and not piece.is_proper and is_very_common(piece.english)
    is_a_syllable = piece.end - piece.start == 1  # the 好 of a name
    is_harmless = piece.english in _WITHIN or piece.english.isdigit() or (piece.is_proper and is_first_part)
    return piece.is_translated and not (is_harmless or is_a_syllable)
