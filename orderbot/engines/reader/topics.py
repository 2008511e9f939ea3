"""Tell what some talk is about, by the example in `english/topics.toml` that is most like it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from math import log10
from typing import Any, NamedTuple

from orderbot.engines.reader.chart import Chart
from orderbot.engines.reader.commands import Clause
from orderbot.engines.reader.language import load
from orderbot.engines.reader.naming import choose
from orderbot.ordering import allergens
from orderbot.ordering.matching.spelling import english as dictionary
from orderbot.ordering.once import once
from orderbot.ordering.words import expand, keys

_SUBJECT, _NEED = "X", "NEED"
_BLANKS = {"NUMBER": "number", "PRICE": "price", "PARTY": "party"}
_ABOUT_A_DISH = "contents"  # the topic of any other question that names one
_SURE = 0.8
_MOST_SUBJECTS = 5


@dataclass(frozen=True, eq=False)
class Topic:
    name: str
    answers: Sequence[Mapping[str, Any]]
    like: str = ""
    at_least: float | None = None  # of the talk's weight, that an example must account for


class Example(NamedTuple):
    topic: Topic
    weights: dict[str, float]
    has_subject: bool


@dataclass
class Heard:
    topics: list[Topic] = field(default_factory=list)
    blanks: dict[str, list[Any]] = field(default_factory=dict)
    is_sure: bool = False


@once
def all_topics() -> dict[str, Topic]:
    return {name: Topic(name, **entry) for name, entry in load("topics").items()}


@once
def _examples() -> dict[str, list[Example]]:
    """By the rarest word of each, which the talk must have."""
    index: dict[str, list[Example]] = {}
    for topic in all_topics().values():
        for words in expand(topic.like):
            weights = {_key(word): _weight(word) for word in words if word != _SUBJECT}
            index.setdefault(max(weights, key=weights.__getitem__), []).append(
                Example(topic, weights, _SUBJECT in words)
            )
    return index


@lru_cache(maxsize=20_000)
def _key(word: str) -> str:
    return word if word.isupper() else "".join(keys(word))


@lru_cache(maxsize=20_000)
def _weight(word: str) -> float:
    """ "Parking" says more than "there"."""
    uses = max(dictionary()[form] for form in (word, _key(word), f"{word[:-1]}'{word[-1]}", f"{word[:-2]}'{word[-2:]}"))
    return 0.7 if word.isupper() else min(max(log10(3e7 / (uses + 1)) / 3, 0.15), 1.1)


class Topics:
    def __init__(self, chart: Chart) -> None:
        self._chart, self._spans = chart, chart.spans
        self._heard = cache(self._hear)

    def of(self, talk: Clause) -> Heard:
        return self._heard(talk.start, talk.end)

    def lacks_a_dish(self, talk: Clause) -> bool:
        heard = self.of(talk)
        return not heard.blanks["named"] and any("$dish" in topic.answers[0].values() for topic in heard.topics)

    def _hear(self, start: int, end: int) -> Heard:
        spans, heard = self._spans, Heard()
        self._chart.spend(3 * (end - start))
        dishes = dict(self._dishes(start, end))
        left = {at for at in range(start, end) if not (spans.mark(at) or self._is_polite(at))}.difference(*dishes)
        needs = [at for at in sorted(left) if self._is_a_need(at)]
        tokens = {at: {_key(form) for form in spans.forms[at]} | ({_NEED} if at in needs else set()) for at in left}
        for at in sorted(left):
            for token, symbol in _BLANKS.items():
                for span in self._chart.match(symbol, at)[-1:]:
                    tokens[at].add(token)
                    heard.blanks.setdefault(symbol, [span.value])
        content = [spans.text(at, at + 1) for at in sorted(left) if not spans.is_plain(at)]
        whole, has_subject = self._weight_of(left), False
        while len(heard.topics) < 2 and (example := self._best(tokens, left, bool(dishes), heard.topics)):
            heard.topics.append(example.topic)
            has_subject |= example.has_subject
            left -= {at for at in left if tokens[at] & example.weights.keys()}
        runs = list(self._runs(left))
        subjects = {at for run in runs for at in run if has_subject and (len(runs) == 1 or spans.is_food(at))}
        share = 1 - self._weight_of(left - subjects) / (whole + len(dishes) or 1)
        is_asked = spans.mark(end) == "query" or any(self._chart.match("question", at) for at in range(start, end))
        heard.topics = [topic for topic in heard.topics if share >= (topic.at_least or (0.4 if is_asked else 0.9))]
        heard.is_sure = bool(heard.topics) and share >= _SURE and all(map(spans.is_food, subjects))
        heard.blanks |= self._subjects(list(dishes.values()), runs, needs)
        if is_asked and dishes and not heard.topics:
            heard.topics = [all_topics()[_ABOUT_A_DISH]]
        heard.blanks |= {"words": [spans.text(start, end)], "content": [" ".join([*content, *dishes.values()])]}
        return heard

    def _dishes(self, start: int, end: int) -> Iterator[tuple[range, str]]:
        """Those that are named beyond doubt. One word such as "egg" or "special" may be part of the question."""
        at = start
        while at < end:
            is_named = any(map(self._spans.is_food, range(at, min(at + 2, end)))) or self._chart.match(
                "number_sign", at
            )
            found = [span for span in (self._chart.match("dish", at) if is_named else ()) if span.end <= end]
            is_a_need = self._is_a_need(at) and not (at and self._chart.match("the", at - 1))  # "the satay" is a dish
            clear = [
                (span.end, -span.cost, span.value, named)
                for span in found
                if all(wish.is_bare and wish.option and not wish.amount for wish in span.value.wishes)
                and span.cost < 1.2
                for named in [choose(self._spans.menu, span.value)]
                if span.end > at + 1
                or (self._spans.is_food(at) and named.is_sure and (named.cost < 0.1 or not is_a_need))
            ]
            if clear:
                stop, _, food, named = max(clear, key=lambda each: each[:2])
                is_plain = named.is_sure and not food.wishes
                yield range(at, stop), named.dishes[0].name if is_plain else self._spans.text(at, stop)
            at = stop if clear else at + 1

    def _is_polite(self, at: int) -> bool:
        return any(span.value == "please" for span in self._chart.match("mood", at))

    def _is_a_need(self, at: int) -> bool:
        word = self._spans.words[at].text
        return bool(self._chart.match("diet", at)) or (not self._spans.is_plain(at) and bool(allergens.majors(word)))

    def _need(self, at: int) -> str:
        return next((span.value for span in self._chart.match("diet", at)), self._spans.text(at, at + 1))

    def _best(self, tokens: Mapping[int, set[str]], left: set[int], has_dish: bool, had: list[Topic]) -> Example | None:
        said = set[str]().union(*(tokens[at] for at in left))

        def likeness(example: Example) -> float:
            found = sum(weight for word, weight in example.weights.items() if word in said)
            missing = sum(example.weights.values()) - found
            others = [at for at in left if not (self._spans.is_plain(at) or tokens[at] & example.weights.keys())]
            subject = 0.3 if has_dish or any(map(self._spans.is_food, others)) else -0.05 if others else -0.2
            is_enough = missing <= found / 4 and (not had or (found > 0.9 and not missing and not example.has_subject))
            return 1 + found - 2 * missing + subject * example.has_subject if is_enough else 0

        examples = (each for word in sorted(said) for each in _examples().get(word, ()) if each.topic not in had)
        best = max(examples, key=likeness, default=None)
        return best if best and likeness(best) else None

    def _weight_of(self, places: set[int]) -> float:
        words = ((self._spans.words[at].text, self._spans.is_plain(at)) for at in places)
        return sum(min(_weight(word), 0.3) if is_plain else _weight(word) for word, is_plain in words)

    def _runs(self, places: set[int]) -> Iterator[range]:
        content = {at for at in places if not self._spans.is_plain(at)}
        for start in sorted(at for at in content if at - 1 not in content):
            yield range(start, next(end for end in range(start, start + len(content) + 1) if end not in content))

    def _subjects(self, dishes: list[str], runs: Sequence[range], needs: Sequence[int]) -> dict[str, list[Any]]:
        spans = self._spans
        others = {spans.text(run.start, run.stop)[:200]: run for run in runs if len(run) < 5}
        foods = [text for text, run in others.items() if all(map(spans.is_food, run))]
        avoided = [self._need(at) for at in needs] or [*others][: None if dishes else 1]
        named = dishes or [
            text for text in foods if not any(others[text].start - 1 <= at <= others[text].stop for at in needs)
        ]
        return {
            "named": named[:_MOST_SUBJECTS],
            "thing": (dishes or foods or [*others][-1:])[:_MOST_SUBJECTS],
            "allergens": [self._need(at) for at in needs],
            "need": [", ".join(avoided[:_MOST_SUBJECTS])] if avoided else [],
        }
