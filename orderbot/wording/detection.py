"""Tell which language a text is in. Everyday words decide for a short message, where statistics only guess."""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from orderbot.ordering.menu import Menu
from orderbot.ordering.once import once
from orderbot.ordering.state import State
from orderbot.ordering.words import is_unspaced
from orderbot.wording.catalogue import LANGUAGES
from orderbot.wording.phrases import Phrases, Token, menu_names, tokens

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier  # type: ignore[import-untyped]

_POINTS = {"sure": 2, "hints": 1, "small": 1}
_ENOUGH = 2
_FEWEST_WORDS, _CONFIDENT = 3, 0.9  # for the statistics
_AFTER_LATIN = "\u0370"
_KANA = re.compile("[\u3040-\u30ff]")  # Japanese shares its other characters with Chinese


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("detection.toml").read_text(encoding="utf-8"))


@cache
def _signs() -> dict[str, Phrases]:
    return {language: Phrases(kinds) for language, kinds in _data()["signs"].items()}


@once
def _identifier() -> "LanguageIdentifier":
    """Half a second to load, which a restaurant whose customers write English is spared."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages(_data()["known"].split())
    return identifier


def language_of(text: str) -> str | None:
    """The ISO 639-1 code of a sentence or two, with a catalogue or without. None if that is unsure."""
    by_signs, by_statistics = _by_signs(text, tokens(text), _ENOUGH), _by_statistics(text)
    if by_statistics and by_statistics not in _signs():
        return by_statistics
    return by_signs or by_statistics


def language_after(message: str, state: State, menu: Menu) -> str:
    """Of the conversation, once this is said. It changes only on clear signs, outside the menu's own names."""
    words = tokens(message)
    named = menu_names(menu).covered(words)
    is_a_detail = state.asking in ("address", "name")  # "calle dos de mayo 5"
    own = [word._replace(text="") if at in named else word for at, word in enumerate(words)]
    found = _by_signs(message, own, _ENOUGH + is_a_detail)
    if found not in LANGUAGES or found == state.language:
        return state.language
    unnamed = " ".join(message[word.start : word.end] for word in own if word.text)
    is_a_lookalike = found != "en" and _by_statistics(unnamed) not in (None, *_signs())  # Catalan for Spanish
    return state.language if is_a_lookalike else found


def is_sign_of(language: str, word: str) -> bool:
    return language in _signs() and _signs()[language].longest([Token(word, 0, 0)], 0) is not None


def _by_signs(text: str, words: Sequence[Token], enough: int) -> str | None:
    if _KANA.search(text):
        return "ja"
    scores = Counter({language: _score(signs, words) for language, signs in _signs().items()})
    (best, most), (_, next_most) = scores.most_common(2)
    return best if most >= enough and most > next_most and most >= 2 * scores["en"] * (best != "en") else None


def _score(signs: Phrases, words: Sequence[Token]) -> int:
    """Each sign counts once, and none in a proper name. The small words of "Rue de la Paix" count as one in all."""
    found = defaultdict[str, set[str]](set)
    for start, end, kind in signs.scan(words):
        if not words[start].is_proper:
            found[kind].add("" if kind == "small" else " ".join(word.text for word in words[start:end]))
    return sum(_POINTS[kind] * len(phrases) for kind, phrases in found.items())


def _by_statistics(text: str) -> str | None:
    words = [word.text for word in tokens(text) if word.text.isalpha()]
    if any(map(is_unspaced, words)):
        return "ja" if _KANA.search(text) else "zh"
    has_another_script = any(word[0] >= _AFTER_LATIN for word in words)  # which tells enough in a word or two
    if len(words) < _FEWEST_WORDS and not has_another_script:
        return None
    language, confidence = _identifier().classify(text)
    return str(language) if confidence >= _CONFIDENT or has_another_script else None
