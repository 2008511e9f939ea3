"""Stage 1: take the address, the phone number and a note out of the words, so that none is read as food."""

import re
from collections.abc import Sequence

from orderbot.engines.reader.address import find_address
from orderbot.engines.reader.vocabulary import NOTE_CUES
from orderbot.ordering.addresses import POSTCODE, merged
from orderbot.ordering.menu import Menu
from orderbot.ordering.state import State
from orderbot.ordering.words import Word

_PHONE = re.compile(r"(?<![\w-])(?:\+|\()?\d(?:[ ().-]{0,2}\d){6,14}(?![\w-])")
_PHONE_CUE = re.compile(
    r"\b(?:(?:my|our|the)\s+)?(?:(?:phone|mobile|cell|tel|number|contact|is|on|at|call me)\W+)+$", re.I
)
_POSTCODE_ALONE = re.compile(rf"\W*(?:it.?s |(?:zip|post) ?(?:code)? (?:is )?)?(?!x\d)({POSTCODE})\W*", re.I)
_NOTE = re.compile(rf"\b(?:{'|'.join(map(' '.join, NOTE_CUES))})\b[:, ]*(\w[^\n]*)", re.IGNORECASE)
_MOST_PARTS = 4


def take_contact(menu: Menu, message: str, words: list[Word], state: State) -> tuple[dict[str, str], list[Word]]:
    """The details found, and the words that are left, with a comma where each detail stood."""
    found, asking = {}, state.asking
    expected = asking in ("address", "postcode")
    if note := _NOTE.search(message):
        found["note"], words = note[1].strip(), _without(words, *note.span())
        message = message[: note.start()].ljust(note.end()) + message[note.end() :]
    for phone in _PHONE.finditer(message):
        cue = _PHONE_CUE.search(message[max(phone.start() - 40, 0) : phone.start()])
        digits = sum(map(str.isdigit, phone[0]))
        is_postcode = re.fullmatch(r"\d{5}-\d{4}", phone[0])
        if (cue or asking == "phone" or digits >= 10 or re.fullmatch(r"\d{3}-\d{4}", phone[0])) and not is_postcode:
            found["phone"] = phone[0]
            words = _without(words, phone.start() - (len(cue[0]) if cue else 0), phone.end())
    if (expected or (state.details.address and asking is None)) and (postcode := _POSTCODE_ALONE.fullmatch(message)):
        return found | {"address": postcode[1]}, _without(words, *postcode.span())  # its letters may spell words
    address = ""
    for _ in range(_MOST_PARTS):  # another part, or a correction, may follow
        part = find_address(menu, message, words, expected and not address, bool(address or state.details.address))
        if part is None:
            break
        text, start, end = part
        address, words = merged(address, text) if text else address, _without(words, start, end)
    return found | ({"address": address} if address else {}), words


def without(words: list[Word], spans: Sequence[tuple[int, int]]) -> list[Word]:
    """With a full stop for each."""
    for start, end in spans:
        words = _without(words, start, end, ".")
    return words


def _without(words: list[Word], start: int, end: int, mark: str = ",") -> list[Word]:
    gap = Word(mark, mark, start, start)
    return [*(word for word in words if word.end <= start), gap, *(word for word in words if word.start >= end)]
