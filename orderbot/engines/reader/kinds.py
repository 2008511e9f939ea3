"""The spans that a pattern may call for by name, beside phrases and dishes. Each function here is one."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from string import ascii_lowercase

from orderbot.engines.reader.spans import Span, Spans
from orderbot.ordering.matching import codes
from orderbot.ordering.matching.foods import FORMS, MAINS, SIZES
from orderbot.ordering.matching.spelling import is_everyday
from orderbot.ordering.menu import Menu, per_menu
from orderbot.ordering.menu_words import PIECES

_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_USUAL_COUNT = 12

Kind = Callable[[Spans, int], Iterator[Span]]
_KINDS: dict[str, Kind] = {}


def find(spans: Spans, name: str, at: int) -> list[Span]:
    """`start` and `end` are those of a sentence or of a part of one, and use up no word."""
    if name in ("start", "end"):
        return [Span(at)] if (spans.mark(at) if name == "end" else at == 0 or spans.mark(at - 1)) else []
    if at == len(spans.words):
        return []
    if name in ("comma", "stop", "query"):
        return [Span(at + 1)] if spans.mark(at) == name else []
    kind: Kind = _KINDS.get(name) or partial(_shape, name)
    return list(kind(spans, at))


def _shape(name: str, spans: Spans, at: int) -> Iterator[Span]:
    """One of the regular expressions of `english/phrases.toml`, such as a phone number."""
    if found := spans.language.shapes[name].match(spans.message, spans.opening(at)):
        end = spans.index(found.end())
        yield from [Span(end, 0, found[0])] if end > at and spans.words[end - 1].end <= found.end() else ()


def _kind(function: Kind) -> Kind:
    _KINDS[function.__name__] = function
    return function


@_kind
def numeral(spans: Spans, at: int) -> Iterator[Span]:
    """ "2", "twenty one" and "half a dozen", but not the 7 of "7:30"."""
    terms = (spans.terms[place] for place in spans.terms_at.get(at, ()))
    for end, key in {at + 1: spans.words[at].key, **{spans.index(term.end): term.key for term in terms}}.items():
        if _NUMBER.fullmatch(key) and not (spans.is_within_a_word(at) or any(_shape("clock", spans, at))):
            yield Span(end, 0, float(key))


@_kind
def number(spans: Spans, at: int) -> Iterator[Span]:
    """Of things. It is seldom large, and still more seldom that of a dish."""
    for end, _, count, _ in numeral(spans, at):
        is_odd = count > _USUAL_COUNT or not count.is_integer()
        is_a_code = f"{count:g}" in spans.menu.dishes_by_code
        cost = 2.5 if is_odd and is_a_code else 0.8 if is_odd else 0.45 * (count > 9)
        yield Span(end, cost + 0.6 * (spans.words[end - 1].text in PIECES), count)  # "4 pieces" may be a name


@_kind
def digit(spans: Spans, at: int) -> Iterator[Span]:
    return (span for span in numeral(spans, at) if span.value in range(1, 10))


@_kind
def spelt_number(spans: Spans, at: int) -> Iterator[Span]:
    return (Span(span.end, 0.1, f"{span.value:g}") for span in numeral(spans, at))


@_kind
def measure(spans: Spans, at: int) -> Iterator[Span]:
    """ "12 oz"."""
    for term in (spans.terms[place] for place in spans.terms_at.get(at, ())):
        if term.is_amount and term.key[-1].isalpha():
            yield Span(spans.index(term.end), 0, spans.message[term.start : term.end])


@_kind
def code(spans: Spans, at: int) -> Iterator[Span]:
    """A dish's number on the menu: "46" or "c3", but not "a 3" or `12"`."""
    has_a_digit = any(word.key.isdigit() for word in spans.words[at : at + 2])
    for end in range(at + 1, min(at + 3, len(spans.words)) + 1) if spans.menu.dishes_by_code and has_a_digit else ():
        words, key = spans.words[at:end], codes.key(spans.text(at, end))
        key = key if key in spans.menu.dishes_by_code else key.removesuffix("s")  # "two #5s"
        if key not in numbered(spans.menu) or any(map(spans.mark, range(at, end))):
            continue
        goes_on = any(span.end > end for span in (*measure(spans, end - 1), *numeral(spans, end - 1)))
        goes_on |= any(span.end == end for span in measure(spans, at))
        is_an_article = words[1:] and spans.is_plain(at) and words[0].end < words[1].start
        if not (goes_on or is_an_article or spans.is_within_a_word(at) or spans.is_within_a_word(end)):
            yield Span(end, 0.7 * any(word.key.isdigit() and word.text.isalpha() for word in words), key)


@per_menu
def numbered(menu: Menu) -> dict[str, frozenset[str]]:
    """The dishes with each number, whatever letters come before it: "combo 14" may be C14."""
    found: dict[str, frozenset[str]] = {}
    for code, dishes in menu.dishes_by_code.items():
        for key in (code, code.lstrip(ascii_lowercase)):
            found[key] = found.get(key, frozenset()) | {dish.name for dish in dishes}
    return found


def _content(spans: Spans, at: int, longest: int) -> Iterator[tuple[int, str]]:
    for end in range(at + 1, min(at + longest, len(spans.words)) + 1):
        if spans.is_plain(end - 1):
            return
        yield end, spans.text(at, end)


@_kind
def stuff(spans: Spans, at: int) -> Iterator[Span]:
    """What may go on a dish or be left off it. "Chips" are more likely a dish."""
    for end, text in _content(spans, at, 3):
        said = {word.key for word in spans.words[at:end]}
        is_of_a_dish = any(key in spans.menu.dish_lookup.holders for key in said - MAINS)
        yield Span(end, 0.3 * (end - at) + (0.8 * len(said) if said & FORMS else 0.85 * len(said) * is_of_a_dish), text)


@_kind
def adjective(spans: Spans, at: int) -> Iterator[Span]:
    is_a_thing = spans.words[at].key in FORMS or spans.words[at].key in SIZES
    return (Span(end, 0.3 + 0.8 * spans.is_food(at), text) for end, text in _content(spans, at, 1) if not is_a_thing)


@_kind
def person(spans: Spans, at: int) -> Iterator[Span]:
    cost = 0.0
    for last in range(at, min(at + 4, len(spans.words))):
        if not spans.words[last].key.isalpha() or spans.text(at, at + 1) in spans.language.trees["article"].words:
            return
        doubt = 2.4 if spans.is_food(last) else 1.2 * spans.is_plain(last)
        cost += 0.1 + doubt / (2 if spans.text(last, last + 1).istitle() else 1)
        yield Span(last + 1, cost, spans.text(at, last + 1))


@_kind
def proper(spans: Spans, at: int) -> Iterator[Span]:
    """A name that shows itself by its capital."""
    return (Span(end, 0, text) for end, text in _content(spans, at, 2) if text.istitle() and not spans.is_food(end - 1))


@_kind
def word(spans: Spans, at: int) -> Iterator[Span]:
    """Of the name of a street or a town."""
    if spans.words[at].text.isalpha():
        doubt = 1.5 * spans.is_plain(at) + 0.8 * spans.is_food(at) + 0.2 * is_everyday(spans.words[at].text)
        text = spans.text(at, at + 1)
        yield Span(at + 1, 0.1 + doubt / (4 if text[0].isupper() else 1), text)


@_kind
def rest(spans: Spans, at: int) -> Iterator[Span]:
    """Of the sentence."""
    end = next(end for end in range(at, len(spans.words) + 1) if spans.mark(end) in ("stop", "query"))
    yield from [Span(end, 0, spans.text(at, end))] if end > at and not spans.mark(at) else ()
