"""Find where an address starts and ends among the words of a message."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from orderbot.engines.reader.tokens import roles
from orderbot.engines.reader.vocabulary import (
    ADDRESS_CUES,
    ADDRESS_UNITS,
    CLASSES,
    PLAIN_WORDS,
    STREETS,
    WEAK_STREETS,
    role_of,
)
from orderbot.ordering.addresses import POSTCODE
from orderbot.ordering.menu import Menu
from orderbot.ordering.words import Word, is_punctuation

_STATE_AND_POSTCODE = re.compile(rf"(?:\b[a-z]{{2}},? )?{POSTCODE}", re.IGNORECASE)
_ENDS_ADDRESS = roles("and but want verb add also with without thanks name_is i_am ask price delivery")
_OF_AN_ORDER = roles("want verb add change remove cancel with without not name_is times another more")
_ABBREVIATED = STREETS | WEAK_STREETS | ADDRESS_UNITS | set("nsew")
_LONGEST_STREET = 5
_LONGEST_ADDRESS = 40


def find_address(
    menu: Menu, message: str, words: Sequence[Word], expected: bool, has_one: bool
) -> tuple[str, int, int] | None:
    """The first address, or "" if it is denied, and the span of the message that it takes up with its cue."""
    for at in range(len(words)):
        start = _cue_before_address(menu, message, words, at, expected or (has_one and _is_a_flat(words, at)))
        if start is None or _in_a_question(words, at):
            continue
        end = _address_end(menu, message, words, at)
        last = words[end - 1].end
        if denials := [word for word in _back_to_break(words, start) if word.text in ("not", "dont")]:
            return "", denials[0].start, min([last, *(word.start for word in words[at:] if word.text == ",")])
        first = words[_address_start(menu, words, at) if expected and start == at else at].start
        return (
            message[first:last],
            min(words[start].start, first),
            words[-1].end if _denies_old(menu, words[end:]) else last,
        )
    return None


def _denies_old(menu: Menu, words: Sequence[Word]) -> bool:
    """The end of "flat 5, not flat 3"."""
    rest = [word for word in words if not is_punctuation(word)]
    is_denial = bool(rest) and rest[0].text == "not" and any(word.text.isdigit() for word in rest[:3])
    return is_denial and len(rest) <= _LONGEST_STREET and not _holds_an_order(menu, rest[1:])


def _in_a_question(words: Sequence[Word], at: int) -> bool:
    """ "Do you deliver to ...?" gives no address for the order."""
    lead = tuple(word.text for word in words[max(at - 6, 0) : at])
    return any(" ".join(pair) in CLASSES["asking"] for pair in pairwise(lead)) and lead[-1] in ("to", "in")


def _back_to_break(words: Sequence[Word], at: int) -> Iterator[Word]:
    return takewhile(lambda word: not is_punctuation(word), reversed(words[max(at - 3, 0) : at]))


def _cue_before_address(menu: Menu, message: str, words: Sequence[Word], at: int, expected: bool) -> int | None:
    """If an address starts at `at`, where the words that introduce it start."""
    cue = next((n for n in (4, 3, 2, 1) if n <= at and tuple(w.text for w in words[at - n : at]) in ADDRESS_CUES), 0)
    first = words[at]
    is_clear_cue = cue > 1 or (cue == 1 and words[at - 1].text.startswith("addr"))
    is_numbered = first.text[0].isdigit()
    is_flat = _is_a_flat(words, at)
    if not (cue or is_numbered or is_flat or expected) or is_punctuation(first) or first.text in ("to", "is", "at"):
        return None
    name = at + 1  # a street word needs a number or a name before it: "to place an order" is no address
    while cue and is_numbered and name < at + 3 and _text(words, name)[:1].isdigit() and not _is_ordinal(words, name):
        name += 1  # "12-55 King St"
    street = _street_word(menu, words, name, STREETS | WEAK_STREETS if cue or (expected and is_numbered) else STREETS)
    if is_flat:
        found = cue > 0 or expected or any(word.text in STREETS for word in words[at : at + 10])
    elif not is_numbered:
        found = (street and first.text not in PLAIN_WORDS) or (is_clear_cue and _names_a_place(message, words, at))
    elif street or not (cue and _text(words, at + 1).isalpha()):
        found = street
    else:
        found = _text(words, at + 1) not in PLAIN_WORDS if is_clear_cue else not _is_known(menu, words[at + 1])
    return at - cue if found else None


def _names_a_place(message: str, words: Sequence[Word], at: int) -> bool:
    """ "The Old Mill" does, and "the kitchen" does not."""
    if words[at].text != "the":
        return words[at].text not in PLAIN_WORDS
    name = list(takewhile(lambda word: word.text.isalnum() and word.text not in PLAIN_WORDS, words[at + 1 : at + 3]))
    return len(name) > 1 or any(message[word.start].isupper() for word in name)


def _is_a_flat(words: Sequence[Word], at: int) -> bool:
    return words[at].text in ADDRESS_UNITS - {"number"} and _text(words, at + 1)[:1].isdigit()


def _is_ordinal(words: Sequence[Word], at: int) -> bool:
    return _text(words, at + 1) in ("st", "nd", "rd", "th")


def _address_start(menu: Menu, words: Sequence[Word], at: int) -> int:
    """In answer to our question, what precedes the street is a flat or a house's name, unless it is an order."""
    lead = words[:at]
    if _holds_an_order(menu, lead) or len(lead) > _LONGEST_STREET * 2:
        return at
    start = next((n for n, word in enumerate(lead) if not (is_punctuation(word) or word.text in PLAIN_WORDS)), at)
    is_described = start < at and (words[start].text in ADDRESS_UNITS or _text(words, start - 1) == "the")
    return start - (is_described and start > 0 and not is_punctuation(words[start - 1]))


def _holds_an_order(menu: Menu, words: Sequence[Word]) -> bool:
    spelled = [menu.speller.spell(word) for word in words]
    names_a_dish = any(hit.whole for at in range(len(words)) for hit in menu.dish_names.hits(spelled, at))
    return names_a_dish or any(role_of(word.text) in _OF_AN_ORDER for word in words if word.text != "w")


def _text(words: Sequence[Word], at: int) -> str:
    return words[at].text if at < len(words) else ""


def _is_known(menu: Menu, word: Word) -> bool:
    return word.text in PLAIN_WORDS or menu.speller.knows(menu.speller.spell(word).key)


def _street_word(menu: Menu, words: Sequence[Word], start: int, streets: set[str]) -> bool:
    for at in range(start, min(start + _LONGEST_STREET, len(words))):
        word = words[at]
        if word.text in streets:
            return not _inside_a_name(menu, words, at)
        if (
            is_punctuation(word)
            or word.text in ("to", "at", "for", "and", "with")
            or (word.text[0].isdigit() and not _is_ordinal(words, at))
        ):
            return False
    return False


def _inside_a_name(menu: Menu, words: Sequence[Word], at: int) -> bool:
    """A dish may be named after a road."""
    spelled = [menu.speller.spell(word) for word in words[max(at - 3, 0) : at + 4]]
    middle = min(at, 3)
    hits = (hit for start in range(middle + 1) for hit in menu.dish_names.hits(spelled, start) if hit.end - start > 1)
    return any(hit.end > middle for hit in hits)


def _address_end(menu: Menu, message: str, words: Sequence[Word], start: int) -> int:
    """It runs on through flat, town and postcode, until the sentence ends or turns back to the order."""
    end, past_street = start + 1, False
    codes = [range(*found.span()) for found in _STATE_AND_POSTCODE.finditer(message) if len(found[0]) > 2]
    ahead = range(start + 1, min(start + _LONGEST_ADDRESS, len(words)))
    postcode = max((at for at in ahead if any(words[at].start == code.start for code in codes)), default=start)
    for at in ahead:
        word, last = words[at], words[at - 1]
        leads_to_a_code = at < postcode and not _holds_an_order(menu, words[at:postcode])
        if is_punctuation(word):
            if word.text == "," or leads_to_a_code or (word.text == "." and _is_abbreviated(message, words, at)):
                continue
            break
        is_street = word.text in STREETS or word.text in WEAK_STREETS
        is_attached = word.start == last.end and not is_punctuation(last)
        is_a_direction = word.text in set("nsew") and not _text(words, at + 1).isalnum()
        is_a_floor = _text(words, at + 1) == "floor" or not ADDRESS_UNITS.isdisjoint((word.text, last.text))
        belongs = is_street or is_attached or is_a_direction or is_a_floor or leads_to_a_code
        is_a_town = (
            last.text == ","
            and _are_capitals(message, words[at : at + 2])
            and not _holds_an_order(menu, words[at : at + 4])
            and role_of(word.text) in ("light", "")
        )
        belongs = belongs or is_a_town or any(word.start in code for code in codes)
        is_a_house = word.text.isdigit() and _street_word(menu, words, at + 1, STREETS | WEAK_STREETS)
        belongs = belongs or (not past_street and (is_a_house or _street_word(menu, words, at, STREETS)))
        if word.text == "not" or (not belongs and _back_to_order(menu, words, at, past_street or is_punctuation(last))):
            break
        end, past_street = at + 1, past_street or is_street
    return end


def _are_capitals(message: str, words: Sequence[Word]) -> bool:
    return all(message[word.start].isupper() for word in words)


def _is_abbreviated(message: str, words: Sequence[Word], at: int) -> bool:
    """Whether the address goes on after this dot, as in "St. Louis", and no new sentence starts."""
    starts_a_sentence = _text(words, at + 2) in PLAIN_WORDS and not _are_capitals(message, words[at + 2 : at + 3])
    return (
        len(words[at - 1].text) < 5
        and words[at - 1].text in _ABBREVIATED
        and not (starts_a_sentence and _text(words, at + 1).isalpha() and _text(words, at + 2) != "please")
    )


def _back_to_order(menu: Menu, words: Sequence[Word], at: int, could_end: bool) -> bool:
    texts = tuple(word.text for word in words[at : at + 3])
    found = {role_of(*texts[:length]) for length in (1, 2, 3)} - {""}
    if len(texts[0]) == 1 and _text(words, at + 1)[:1].isdigit() and words[at + 1].start == words[at].end:
        return False  # the letter that starts a postcode
    if found & _ENDS_ADDRESS or texts[0] in ("please", "for", "i"):
        return True
    if not could_end:
        return False
    if texts[0] in ("in", "on") and len(texts) > 1:
        return _is_known(menu, words[at + 1])
    spelled = [menu.speller.spell(word) for word in words[at + words[at].key.isdigit() : at + 8]]
    counted = (
        words[at].key.isdigit() and bool(spelled) and (spelled[0].text == "x" or menu.speller.knows(spelled[0].key))
    )
    return (
        bool(found)
        or (counted and len(words[at].key) < 3 and not _street_word(menu, words, at + 1, STREETS))
        or any(hit.whole for hit in menu.dish_names.hits(spelled, 0) if not words[at].key.isdigit())
    )
