"""Turn outcomes into words, in the current language. The words themselves are in `locales/`."""

from orderbot.ordering.language import ENGLISH, current_language, speaking
from orderbot.wording.catalogue import LANGUAGES, food_name, message, say
from orderbot.wording.detection import language_after, language_of
from orderbot.wording.lines import line_text, options_text, part_text, request_text

__all__ = [
    "ENGLISH",
    "LANGUAGES",
    "current_language",
    "food_name",
    "language_after",
    "language_of",
    "line_text",
    "message",
    "options_text",
    "part_text",
    "request_text",
    "say",
    "speaking",
]
