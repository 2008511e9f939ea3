"""The LangChain chat model that the settings name."""

import re
from typing import Any

from langchain.chat_models import init_chat_model
from langchain_core.language_models import BaseChatModel

from orderbot.engines.paths.dialects import dialect_of
from orderbot.engines.paths.failures import ModelFailure
from orderbot.settings import Settings, key_names

_EXTRAS = {"anthropic": "anthropic", "google_genai": "google", "ollama": "ollama"}
_TOKENS_BESIDE_THE_BUDGET = 10_000  # the tools, the instructions, a turn's results and the reply


def chat_model(settings: Settings, most_tokens: int, seconds: int) -> BaseChatModel:
    dialect = dialect_of(settings)
    limit = most_tokens + dialect.thinking_tokens
    common: dict[str, Any] = {"timeout": seconds, "max_retries": 0, "reasoning_effort": dialect.effort}
    if settings.speaks_openai:
        common |= {"api_key": settings.openai_key, "base_url": settings.openai_address.geturl()}
        if dialect.uses_responses:
            stateless = {"store": False, "include": ["reasoning.encrypted_content"]}
            return _named(settings, **common, **stateless, max_tokens=limit, use_responses_api=True)
        from orderbot.engines.paths.compatible_chat import CompatibleChat  # here, as other providers need no openai

        return CompatibleChat(model=settings.model_name, **common, extra_body={dialect.limit_name: limit})
    if settings.provider == "ollama":
        return _named(
            settings,
            base_url=settings.provider_url,
            num_predict=limit,
            # Ollama's default context is small, and it drops what does not fit. In Chinese, a character is a token.
            num_ctx=settings.budget + _TOKENS_BESIDE_THE_BUDGET,
            reasoning=False if dialect.effort == "none" else dialect.effort,
            client_kwargs={"timeout": seconds, "headers": _bearer(settings)},
        )
    key = settings.provider_key and settings.provider_key.get_secret_value()
    if settings.provider in _EXTRAS and not key:
        raise ModelFailure(f"{key_names(settings.provider)[0]} is not set, in the environment or in .env")
    return _named(settings, **common, max_tokens=limit, api_key=key, base_url=settings.provider_url)


def _bearer(settings: Settings) -> dict[str, str]:
    return {"authorization": f"Bearer {settings.provider_key.get_secret_value()}"} if settings.provider_key else {}


def _named(settings: Settings, **options: Any) -> BaseChatModel:
    provider, given = settings.provider, {name: value for name, value in options.items() if value is not None}
    try:
        model: BaseChatModel = init_chat_model(settings.model_name, model_provider=provider, **given)
    except ImportError as error:
        raise ModelFailure(f"{provider}: models need {_missing(provider, error)}") from error
    except Exception as error:  # each integration raises its own kind, and may quote the key
        cause = f"LangChain cannot set up {provider}: ({type(error).__name__}). Check {key_names(provider)[0]}"
        raise ModelFailure(f"{cause} and that provider's other variables") from error
    return model


def _missing(provider: str, error: ImportError) -> str:
    package = next(iter(re.findall(r"langchain-[\w-]+", str(error))), error.name)
    if extra := _EXTRAS.get(provider):
        return f'the extra "{extra}". Run pip install -e ".[{extra}]" in the checkout, or pip install {package}'
    return f"another package. Run pip install {package}"
