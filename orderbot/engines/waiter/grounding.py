"""Hold a model's calls to what the customer said: one that fills in a name or an address has made it up."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from rapidfuzz.distance import OSA, LCSseq
from text_to_num import alpha2digit

from orderbot.engines.engine import Request
from orderbot.ordering.editing.selection import read_wishes
from orderbot.ordering.matching.dishes import match_dish
from orderbot.ordering.words import Word, bare
from orderbot.tools.calls import Call
from orderbot.tools.checkout import NotCaught

_CHINESE_DIGITS = str.maketrans("零一二三四五六七八九", "0123456789")
_TRANSLATION = re.compile(r"\s*[(（].*")
_LONGEST_NOTE = 200
_LONGEST_NUMBER = 15  # words in which one is said


class Heard:
    """All that the customer has said in this visit, and the details that they typed into a form."""

    def __init__(self, request: Request) -> None:
        state = request.visit.state
        said = [*(earlier for earlier, _ in request.history), request.message, *dict(state.details).values()]
        text = re.sub(r"\boh\b", "zero", " . ".join(filter(None, said)), flags=re.IGNORECASE)
        in_digits = text.translate(_CHINESE_DIGITS) if state.language == "zh" else alpha2digit(text, state.language, 0)
        self._message, self._language = request.message, state.language
        self._menu, self._lines = request.visit.menu, state.cart.lines
        self._words = {word.text for word in bare(text)} | {"oh"}
        self._numbers = {number for each in (text, in_digits) for run in _number_runs(each) for number in _joins(run)}
        self.not_caught: list[NotCaught] = []

    def grounded(self, call: Call) -> Call:
        arguments = self._with_own_notes(call.arguments)
        if call.name == "place_order":
            for detail in ("address", "table", "name", "phone"):
                arguments[detail] = self._as_heard(detail, arguments.get(detail) or "")
            arguments = {name: value for name, value in arguments.items() if value}
        return replace(call, arguments=arguments)

    def _as_heard(self, detail: Any, text: str) -> str:
        """Without the "Doe" that was added to "John". A wrong number spoils it all, and the customer is told."""
        words = [word for word in bare(text) if not word.text[-1].isdigit()]
        strange = [word for word in words if not self._has(word)]
        runs = list(_number_runs(text))
        if detail == "phone":
            is_right = "".join(number for run in runs for number in run)[-7:] in self._endings
            is_near = any(len(number) > 6 for number in self._numbers)
        else:
            is_right = all("".join(run) in self._numbers or self._numbers.issuperset(run) for run in runs)
            is_right &= len(strange) * 2 <= len(words) + len(runs)
            is_near = len(strange) * 2 < len(words)
        if text and is_near and not is_right:
            self.not_caught.append(NotCaught(detail))
        for word in reversed(strange):
            text = text[: word.start] + text[word.end :]
        return " ".join(text.split()).strip(" ,") if is_right else ""

    @property
    def _endings(self) -> set[str]:
        return {number[-7:] for number in self._numbers}

    def _has(self, word: Word) -> bool:
        """As it is, spelt better, or with "rd" or "apt" written out."""
        return word.text in self._words or any(
            said[0] == word.text[0]
            and len(said) > 1
            and (LCSseq.similarity(said, word.text) == len(said) or OSA.distance(said, word.text) <= len(said) // 5)
            for said in self._words
        )

    def _with_own_notes(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self._with_own_notes(each) for each in value]
        if not isinstance(value, dict):
            return value
        given = {name: self._with_own_notes(each) for name, each in value.items()}
        if given.get("note"):
            given["note"] = self._own_note(given["note"])
        if given.get("options") and self._language != "en":
            dish = given.get("name") or given.get("swap_for") or given["item_name"]
            given["options"] = [
                self._own_note(each) if self._is_a_note(each, dish) else each for each in given["options"]
            ]
        return given

    def _is_a_note(self, option: object, name: str) -> bool:
        """Words that are no option of the dish go to the kitchen too. In a deal they may name a part."""
        lines = (line for line in self._lines if f"#{line.id}" == name)
        dishes = match_dish(self._menu, next((line.dish for line in lines), name)).dishes
        is_plain = dishes and not any(dish.parts for dish in dishes) and isinstance(option, str)
        return bool(is_plain) and not any(wish.options for wish in read_wishes(self._menu, dishes, [str(option)]))

    def _own_note(self, note: str) -> str:
        """The kitchen must have what the customer wrote, and not only what a model made of it."""
        words = bare(_TRANSLATION.sub("", note))
        heard = sum(word.text in self._words for word in words)
        if heard * 2 > len(words) or (heard and self._language == "en"):
            return note
        room = max(_LONGEST_NOTE - len(note) - 5, 0)
        return f'"{self._message[:room]}" ({note})'[:_LONGEST_NOTE]


def _number_runs(text: str) -> Iterator[list[str]]:
    """Numbers with no word between them."""
    for is_number, run in groupby(re.findall(r"\d+|[^\W\d]+| \. ", text), str.isdecimal):
        yield from [list(run)] if is_number else ()


def _joins(run: Sequence[str]) -> set[str]:
    """ "Three twenty-one" may be 321."""
    starts = range(len(run))
    return {"".join(run[start : start + length + 1]) for start in starts for length in range(_LONGEST_NUMBER)}
