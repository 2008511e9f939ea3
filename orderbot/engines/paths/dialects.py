"""What the model's name and the server's address say about the request that they will take."""

import re
from dataclasses import dataclass

from orderbot.settings import Settings

_THINKING_TOKENS = 2500  # thought counts against the limit on a reply
# The least effort that each of OpenAI's reasoning families takes. The first match holds.
_EFFORTS = [
    (r"(gpt-|o)\d.*-(pro|chat|deep-research)\b", None),
    (
        r"gpt-5\.\d+(-(mini|nano|luna|sol|terra))?(-[\d-]+)?(:|$)|gpt-6[.\d]*-(luna|terra)|gpt-6-sol|gpt-daybreak",
        "none",
    ),
    (r"gpt-([5-9]|[12]\d)|o\d\b", "low"),
]


@dataclass(frozen=True)
class Dialect:
    uses_responses: bool
    effort: str | None
    limit_name: str  # Ollama ignores OpenAI's newer name, and Mistral refuses it
    thinking_tokens: int


def dialect_of(settings: Settings) -> Dialect:
    name = settings.model_name.removeprefix("ft:")
    family = [effort for pattern, effort in _EFFORTS if re.match(pattern, name)] if settings.speaks_openai else []
    effort = settings.reasoning_effort or next(iter(family), None)
    host = settings.openai_address.hostname or ""
    is_openai = host == "api.openai.com" or host.endswith(".api.openai.com")
    api = settings.openai_api or ("responses" if is_openai and family else "chat")
    may_think = effort != "none" if effort else not settings.is_local
    return Dialect(
        uses_responses=api == "responses",
        effort=effort,
        limit_name="max_completion_tokens" if family or is_openai or host.endswith(".azure.com") else "max_tokens",
        thinking_tokens=_THINKING_TOKENS if may_think else 0,
    )
