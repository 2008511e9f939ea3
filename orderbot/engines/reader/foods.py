"""Read a dish with its wishes, from left to right. The menu prunes the readings: no dish, no reading."""

from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from orderbot.engines.reader.commands import Half, Wish
from orderbot.engines.reader.naming import NEVER, PARTLY, Food, Mention, choose, dishes_with, option_cost, wishes_cost
from orderbot.engines.reader.spans import Span, Spans, Stretch
from orderbot.ordering.matching.foods import FOODS, FORMS, SIZES, VERSIONS
from orderbot.ordering.matching.lookup import Entry, Fit, Lookup
from orderbot.ordering.matching.option_words import LEADS
from orderbot.ordering.matching.terms import terms
from orderbot.ordering.menu import Menu, per_menu
from orderbot.ordering.words import keys

_BEAM, _HOPELESS = 6, 1.6
_LONGEST_OPTION, _LONGEST_STRANGE = 5, 7
_RIVAL = 0.3
_JOINTS = {"with": 0.0, "and": 0.1, "or": 0.1, "but": 0.0, "comma": 0.15, "": 0.15}


class Reading(NamedTuple):
    cost: float = 0
    dishes: frozenset[str] | None = None  # that it may still be. None is any
    places: int = 0  # of the terms that name it
    wishes: tuple[Wish, ...] = ()
    code: Span | None = None
    ends_in_name: bool = False
    is_qualified: bool = False
    is_closed: bool = False  # the name is over, as "with" or "no" has followed it
    run: int = 0  # where the wishes since the last "with" or comma begin
    half: Half | None = None

    @property
    def is_named(self) -> bool:
        return bool(self.places or self.code)

    @property
    def has_an_empty_half(self) -> bool:
        return bool(self.half) and not any(
            wish.half == self.half and (wish.option or wish.stuff) for wish in self.wishes
        )

    @property
    def outlook(self) -> float:
        """Its cost if each option turns out as well as it can."""
        return self.cost + sum(wish.option.meanings[0][0] for wish in self.wishes if wish.option)

    def among(self, dishes: frozenset[str]) -> frozenset[str]:
        return dishes if self.dishes is None else self.dishes & dishes


class Foods:
    def __init__(self, spans: Spans, match: Callable[[str, int], list[Span]], spend: Callable[[int], None]) -> None:
        self._spans, self._menu, self._match, self._spend = spans, spans.menu, match, spend
        self._readings, self._gaps = cache(self._read), cache(self._gaps_at)
        self._option_fits = cache(self._option_fits_of)
        self.holders, self._fits = cache(self._holders_of), cache(self._fits_of)
        self.offering = cache(lambda mention: dishes_with(self._menu, mention))

    def find(self, kind: str, at: int) -> list[Span]:
        """A `dish` is one to order. One that is `named` may be vague, as the cart will tell. `wishes` have no name."""
        if kind in ("option", "strange"):
            return list(self._options(at) if kind == "option" else self._strange(at))
        found: list[Span] = []
        for end, readings in self._readings(at).items():
            spans = sorted((self._weighed(kind, *each, end) for each in readings), key=lambda span: span.cost)
            found += [span for span in spans[:2] if span.cost < min(NEVER, spans[0].cost + _RIVAL)]
        return found

    def _weighed(self, kind: str, reading: Reading, food: Food, end: int) -> Span:
        if kind == "wishes":
            is_vague = reading.is_named or not all(map(self._stands_alone, food.wishes))
            return Span(end, NEVER if is_vague else reading.cost + wishes_cost(self._menu, food, reading.dishes), food)
        cost = food.alone.cost if food.alone else NEVER
        return Span(
            end,
            reading.cost + (cost - 0.4 if kind == "named" and reading.is_named and PARTLY <= cost < NEVER else cost),
            food,
        )

    def _stands_alone(self, wish: Wish) -> bool:
        """With no dish beside it, "more cheese" is a wish, and "more checks" is not."""
        if not wish.stuff or wish.is_an_ingredient:
            return not wish.describes
        said = set(keys(wish.stuff))
        return wish.amount == "none" or (not said & FORMS and bool(said & (FOODS | self._menu.option_words)))

    def _read(self, start: int) -> dict[int, list[tuple[Reading, Food]]]:
        ahead, done = {start: [Reading()]}, {}
        while ahead:
            at = min(ahead)
            readings = _cheapest(ahead.pop(at))
            self._spend(2 * len(readings))
            longer = [each for reading in readings for each in self._next(reading, at, is_first=at == start)]
            for end, reading in longer:
                ahead.setdefault(end, []).append(reading)
            goes_on = any(self._is_mere_option(at, end, reading) for end, reading in longer)
            ending = (each for each in readings if (each.ends_in_name or not goes_on) and not each.has_an_empty_half)
            foods = [(each, self._food(each, start, at)) for each in ending] if at > start else []
            longer_names = {each.places for _, each in longer if each.ends_in_name}
            whole = [(each, food) for each, food in reversed(foods) if not _breaks_a_name(each, food, longer_names)]
            done[at] = list({(each.places, each.wishes, each.code): (each, food) for each, food in whole}.values())
        return {end: readings for end, readings in done.items() if readings}

    def _is_mere_option(self, start: int, end: int, reading: Reading) -> bool:
        """Whether these words can only go on with a list of options, so that it need not be tried as ending here."""
        last = reading.wishes[-1] if reading.wishes and not reading.ends_in_name else Wish()
        if not last.option or last.option.is_a_size or last.amount not in (None, "regular"):
            return False
        return not any(self._may_begin_a_dish(at) for at in range(start, min(end + 2, len(self._spans.words))))

    def _may_begin_a_dish(self, at: int) -> bool:
        stretches = self._spans.stretches(at) if self._spans.is_food(at) else ()
        return bool(self._match("ends_a_list", at)) or any(self.holders(stretch.places) for stretch in stretches)

    def _next(self, reading: Reading, at: int, *, is_first: bool) -> Iterator[tuple[int, Reading]]:
        spans = self._spans
        for here, cost, joint in [(at, 0.0, "")] if is_first else self._gaps(at):
            so_far = reading._replace(cost=reading.cost + cost) if cost else reading
            for stretch in spans.stretches(here) if not (reading.ends_in_name and joint) else ():
                late = so_far if reading.is_named else so_far._replace(cost=so_far.cost + 2 * cost)
                yield from self._name(late, stretch, joint)
            wishes = [each for span in self._match("wish", here) for each in self._wish(so_far, span, joint)]
            known = {end for end, each in wishes if each.wishes and each.wishes[-1].option}
            yield from (
                (end, each) for end, each in wishes if end not in known or not any(w.stuff for w in each.wishes[-1:])
            )
            for span in self._match("dish_number", here) if not (reading.is_named or joint) else ():
                numbered = frozenset(dish.name for dish in self._menu.dishes_by_code[span.value])
                if dishes := so_far.among(numbered):
                    yield span.end, so_far._replace(cost=so_far.cost + span.cost, dishes=dishes, code=span)
        for link in self._match("within_a_name", at) if reading.ends_in_name else ():
            for stretch in spans.stretches(link.end):
                yield from self._name(reading, stretch, "")

    def _gaps_at(self, at: int) -> list[tuple[int, float, str]]:
        """Where the next piece may begin, and the strongest joint before it: "and", "please", ", but with the"."""
        gaps = {(at, ""): 0.0}
        steps = [*self._match("joint", at), *(span._replace(value="") for span in self._match("padding", at))]
        for step in steps:
            for end, cost, joint in self._gaps(step.end)[:6]:
                key = (end, step.value if joint in ("", "comma") and step.value else joint)
                gaps[key] = min(gaps.get(key, NEVER), step.cost + cost + 0.01)
        return [(end, cost, joint) for (end, joint), cost in gaps.items()]

    def _name(self, reading: Reading, stretch: Stretch, joint: str) -> Iterator[tuple[int, Reading]]:
        """A wish may stand within a name: "double bacon cheeseburger". After a comma only a size goes on with one."""
        if not reading.is_named and any(wish.stuff or (wish.request and wish.option) for wish in reading.wishes):
            return
        if dishes := reading.among(self.holders(stretch.places)):
            is_a_size = all(term.key in SIZES | VERSIONS for term in self._spans.terms_in(stretch.places))
            is_resumed = reading.is_named and not (reading.ends_in_name or reading.code)
            cost = (
                reading.cost + 0.2 * is_resumed + (0 if not (joint or reading.is_closed) else 0.3 if is_a_size else 1.5)
            )
            cost += sum(
                0.5 if wish.request else 0.4 * bool(wish.amount) for wish in reading.wishes if not reading.is_named
            )
            is_qualified = reading.is_qualified if reading.is_named else any(wish.is_cooking for wish in reading.wishes)
            places, run = reading.places | stretch.places, len(reading.wishes)
            yield (
                stretch.end,
                reading._replace(
                    cost=cost, dishes=dishes, places=places, ends_in_name=True, is_qualified=is_qualified, run=run
                ),
            )

    def _wish(self, reading: Reading, span: Span, joint: str) -> Iterator[tuple[int, Reading]]:
        wish, wishes, dishes = span.value, reading.wishes, reading.dishes
        run, half = (len(wishes), None) if joint in ("with", "but", "comma") else (reading.run, reading.half)
        if "other" in (wish.half, wish.earlier_half) and not any(each.half for each in wishes):
            return
        if wish.earlier_half:
            wishes = (*wishes[:run], *(each._replace(half=_side(wishes, wish.earlier_half)) for each in wishes[run:]))
            run = len(wishes)
        elif wish.half:
            half = _side(wishes, wish.half)
        elif wish := _in_context(wish, reading, joint):
            wishes = (*wishes, wish._replace(half=half) if half else wish)
            dishes = reading.among(self.offering(wish.option)) if wish.option and wish.amount != "none" else dishes
        if wish and (dishes is None or dishes) and (wishes or not span.value.earlier_half):
            cost = reading.cost + span.cost + _placing(span.value, reading, joint)
            is_closed = reading.is_closed or (reading.is_named and bool(joint or wish.amount or wish.size))
            yield (
                span.end,
                reading._replace(
                    cost=cost, dishes=dishes, wishes=wishes, ends_in_name=False, is_closed=is_closed, run=run, half=half
                ),
            )

    def _holders_of(self, places: int) -> frozenset[str]:
        """The dishes that have all of these terms."""
        holding: dict[int, set[str]] = {}
        for sense in self._spans.senses_in(places):
            holding.setdefault(sense.places, set()).update(_dishes_holding(self._menu, sense.key))
        whole = holding.pop(places, set())
        is_covered = sum(holding) == places
        return frozenset(whole.union(set.intersection(*holding.values()) if is_covered else ()))

    def _fits_of(self, places: int) -> list[Fit]:
        fits = self._menu.dish_lookup.fits(self._spans.senses_in(places))
        self._spend(len(fits) // 8)
        return [fit for fit in fits if fit.used == places]

    def _food(self, reading: Reading, start: int, end: int) -> Food:
        spans, dishes, code = self._spans, reading.dishes or frozenset(), reading.code
        said = spans.terms_in(reading.places)
        words = _name_as_said(spans, reading.places) if said else code.value if code else spans.text(start, end)
        fits = [fit for fit in self._fits(reading.places) if fit.entry.thing in dishes] if said else []
        if is_plain := bool(said) and all(
            spans.is_plain(spans.index(each.start)) and not each.is_amount for each in said
        ):
            fits = [fit for fit in fits if fit.is_complete]  # "a can" may be a dish, and "do" is not a part of one
        if code and not said:
            fits = [Fit(Entry(name, [])) for name in dishes]
        is_doubtful = bool(code and not said and code.cost and len(code.value) == 1)
        food = Food(
            start, end, words, said, fits, reading.wishes, code.value if code else "", is_doubtful, reading.is_qualified
        )
        self._spend(1 + len(fits) // 8)
        alone = choose(self._menu, food)
        return replace(
            food,
            alone=alone._replace(cost=alone.cost + 1.2)
            if is_plain and not any(wish.is_bare for wish in reading.wishes)
            else alone,
        )

    def _options(self, start: int) -> Iterator[Span]:
        spans, paths = self._spans, [(stretch.end, stretch.places) for stretch in self._spans.stretches(start)]
        for end, places in paths:  # which grows
            fits = self._option_fits(places)
            after = [end, *(link.end for link in self._match("within_a_name", end))] if fits else []
            if places.bit_count() < _LONGEST_OPTION:
                paths += [(more.end, places | more.places) for at in after for more in spans.stretches(at)]
            if mention := self._mention(fits, places, spans.text(start, end)):
                yield Span(end, 0, mention)
            for shared in self._match("shared_head", end) if fits else ():  # the "red" of "red and green peppers"
                both = [places | head.places for head in spans.stretches(shared.end)][:1]
                mentions = (self._mention(self._option_fits(each), each, spans.text(start, end)) for each in both)
                yield from (Span(end, 0.05, mention) for mention in mentions if mention)

    def _option_fits_of(self, places: int) -> list[Fit]:
        fits = _all_options(self._menu)[0].fits(self._spans.senses_in(places))
        return [fit for fit in fits if fit.used == places]

    def _mention(self, fits: Sequence[Fit], places: int, words: str) -> Mention | None:
        said, groups = self._spans.terms_in(places), _all_options(self._menu)[1]
        is_an_adjective = not said[1:] and bool(self._match("describing", self._spans.index(said[0].start)))
        meanings = (
            (option_cost(fit, said) + 0.9 * (is_an_adjective and not fit.has_head), fit.entry.thing, groups[fit.entry])
            for fit in fits
        )
        possible = sorted((each for each in meanings if each[0] < NEVER), key=lambda each: each[:2])
        is_exclusive = all(self._menu.groups[name].max == 1 for _, _, names in possible[:1] for name in names)
        return Mention(words, possible, frozenset(term.key for term in said), is_exclusive) if possible else None

    def _strange(self, start: int) -> Iterator[Span]:
        """Words that would be a dish, if the menu had it. Those that it has are dear to pass over."""
        spans, ends = self._spans, {start: 1.2}
        for at in range(start, min(start + _LONGEST_STRANGE, len(spans.words))):
            if at in ends and not spans.is_plain(at):
                ends[at + 1] = cost = ends[at] + 0.3 + 1.4 * spans.is_food(at)
                ends |= {link.end: cost + 0.2 for link in self._match("within_a_strange_name", at + 1)}
                yield Span(at + 1, cost, Food(start, at + 1, spans.text(start, at + 1)))


def _cheapest(readings: Sequence[Reading]) -> list[Reading]:
    distinct = {each[1:]: each for each in sorted(readings, key=lambda each: -each.outlook)}
    best = sorted(distinct.values(), key=lambda each: each.outlook)[:_BEAM]
    return [each for each in best if each.outlook < best[0].outlook + _HOPELESS]


def _breaks_a_name(reading: Reading, food: Food, longer_names: Set[int]) -> bool:
    """ "Sweet" is no dish where "and sour" follows."""
    goes_on = reading.ends_in_name and any(places & reading.places == reading.places for places in longer_names)
    return goes_on and not any(fit.has_head or fit.has_aside for fit in food.fits)


def _in_context(wish: Wish, reading: Reading, joint: str) -> Wish | None:
    """ "No onion or olives" is no olives too, but "no onion, large" is large. "Peas" alone are no wish."""
    last = reading.wishes[-1] if reading.wishes and not reading.ends_in_name else Wish()
    if wish.describes:
        return None if joint or (reading.is_named and not reading.ends_in_name) else wish
    if wish.amount or wish.request or not (wish.option or wish.stuff):
        return wish
    is_alike = not (last.option and wish.option) or bool(last.option.groups & wish.option.groups)
    is_alike &= bool(wish.option or wish.is_an_ingredient)
    is_a_size = wish.option and (wish.option.is_a_size or wish.option.is_exclusive)
    if last.amount == "none" and joint not in ("with", "but") and (joint == "or" or (is_alike and not is_a_size)):
        return wish._replace(amount="none")
    if joint == "or":
        return None
    if joint == "with" and wish.option:
        return wish._replace(amount="regular")
    if wish.stuff:
        is_added = (
            joint == "with"
            or (joint and wish.is_an_ingredient and bool(last.stuff or last.option))
            or not (reading.wishes or reading.is_named)
        )
        return wish._replace(amount="regular" if joint else None) if is_added else None
    return wish


def _placing(wish: Wish, reading: Reading, joint: str) -> float:
    """ "Large" belongs before a dish and "no onion" after one, where "and" more likely brings the next dish."""
    is_a_late_size = (wish.size or (wish.option and wish.option.is_a_size)) and reading.wishes and joint != "comma"
    if not reading.is_named:
        return 0.5 * bool(is_a_late_size) + 0.1 * bool(reading.wishes)
    is_unannounced = joint in ("and", "comma") and (reading.ends_in_name or not wish.option or bool(wish.request))
    return (
        (_JOINTS[joint] if wish.is_bare or joint else 0)
        + (0.7 if wish.option and wish.request else 0.3) * is_unannounced
        + 0.2 * bool(is_a_late_size)
    )


def _side(wishes: Sequence[Wish], half: Half) -> Half:
    return half if half in ("left", "right") else "right" if any(wish.half == "left" for wish in wishes) else "left"


def _name_as_said(spans: Spans, places: int) -> str:
    said, first = spans.terms_in(places), places & -places
    if not places & (places + first):
        return spans.message[said[0].start : said[-1].end]
    return " ".join(dict.fromkeys(spans.message[term.start : term.end] for term in said))


@per_menu
def _dishes_holding(menu: Menu, key: str) -> frozenset[str]:
    return frozenset(entry.thing for entry, _ in menu.dish_lookup.holders.get(key, ()))


@per_menu
def _all_options(menu: Menu) -> tuple[Lookup, dict[Entry, frozenset[str]]]:
    """Each name once, with the groups that have it."""
    groups: dict[tuple[str, str, str], set[str]] = {}
    for key, option in menu.options.items():
        for name in (option.name, *option.aliases):
            groups.setdefault((option.name, name, menu.groups[key.group].label), set()).add(key.group)
    entries = {
        Entry.of(thing, name, [term for term in terms(label)[-1:] if term.key not in LEADS]): frozenset(each)
        for (thing, name, label), each in groups.items()
    }
    return Lookup(entries), entries
