"""Turn outcomes into words. The words themselves are in `locales/`."""

from orderbot.wording.catalogue import say
from orderbot.wording.lines import line_text, options_text, part_text, request_text

__all__ = ["line_text", "options_text", "part_text", "request_text", "say"]
