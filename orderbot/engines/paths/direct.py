"""The model, straight through the openai SDK."""

from openai import OpenAI

from orderbot.engines.paths.chat_completions import ChatCompletions
from orderbot.engines.paths.dialects import dialect_of
from orderbot.engines.paths.exchange import ModelPath
from orderbot.engines.paths.failures import ModelFailure
from orderbot.engines.paths.responses import Responses
from orderbot.settings import Settings


def direct(settings: Settings) -> ModelPath:
    if not settings.speaks_openai:
        raise ModelFailure(
            f"the direct path speaks only OpenAI's APIs, and ORDERBOT_MODEL starts with {settings.provider}:. "
            "Use the mode langchain or auto, or drop that prefix and set OPENAI_BASE_URL"
        )
    client = OpenAI(api_key=settings.openai_key, base_url=settings.openai_address.geturl(), max_retries=0)
    dialect = dialect_of(settings)
    return (Responses if dialect.uses_responses else ChatCompletions)(client, settings.model_name, dialect)
