"""What the operator sets, in the environment or in `.env`."""

import os
import re
from typing import Any, Literal, get_args
from urllib.parse import SplitResult, urlsplit

from platformdirs import user_data_path
from pydantic import Field, SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

Mode = Literal["auto", "direct", "langchain", "offline"]
Path = Literal["direct", "langchain"]
MODES: tuple[Mode, ...] = get_args(Mode)
DEFAULT_MODEL = "gpt-6-luna"
MODEL_HELP = (
    "No model is set up, so the built-in reader answers. To use one, set OPENAI_API_KEY, "
    "or OPENAI_BASE_URL and ORDERBOT_MODEL for a local server, in the environment or in .env, and restart."
)
# LangChain's, which takes seconds to import. Any other word before a colon is part of a name, as in llama3.2:3b.
PROVIDERS = (
    *("anthropic", "anthropic_bedrock", "azure_ai", "azure_openai", "baseten", "bedrock", "bedrock_converse"),
    *(
        "bedrock_mantle_anthropic",
        "bedrock_mantle_openai",
        "cohere",
        "deepseek",
        "fireworks",
        "google_anthropic_vertex",
    ),
    *("google_genai", "google_vertexai", "groq", "huggingface", "ibm", "langsmith", "litellm", "meta", "mistralai"),
    *("nvidia", "ollama", "openai", "openrouter", "perplexity", "together", "upstage", "xai"),
)
_KEY_NAMES = {"google_genai": ["GOOGLE_API_KEY", "GEMINI_API_KEY"], "mistralai": ["MISTRAL_API_KEY"]}
_OLLAMA_PORT = 11434
_NOT_UTF_8 = ".env is not UTF-8 text. Open it in an editor such as Notepad, and save it with that encoding."


def key_names(provider: str) -> list[str]:
    return _KEY_NAMES.get(provider, [f"{provider.upper()}_API_KEY"])


def _split(model: str) -> tuple[str, str]:
    prefix, _, name = model.partition(":")
    provider = "google_genai" if prefix == "google" else prefix
    return (provider, name) if provider in PROVIDERS and name else ("openai", model)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="ORDERBOT_", env_file=".env", env_ignore_empty=True, extra="ignore", validate_by_name=True
    )

    openai_api_key: SecretStr | None = Field(default=None, validation_alias="OPENAI_API_KEY")
    openai_base_url: str | None = Field(default=None, validation_alias="OPENAI_BASE_URL")
    openai_api: Literal["chat", "responses"] | None = None
    model: str = DEFAULT_MODEL
    provider_key: SecretStr | None = None  # these two are read from the provider's own variables
    provider_url: str | None = None
    allow_langsmith: bool = False
    mode: Mode = "auto"
    reasoning_effort: str | None = None
    deadline: float = Field(default=20, gt=0)
    prompt_budget: int | None = Field(default=None, ge=2000)  # characters of menu and conversation
    database_url: str = f"sqlite:///{user_data_path('orderbot') / 'orderbot.db'}"
    daily_tokens: int = Field(default=2_000_000, ge=0)
    visitor_messages: int = Field(default=40, ge=1)  # a minute
    visitor_orders: int = Field(default=6, ge=1)  # an hour
    network_messages: int = Field(default=400, ge=1)
    network_orders: int = Field(default=100, ge=1)
    key_messages: int = Field(default=1200, ge=1)
    key_orders: int = Field(default=300, ge=1)

    def __init__(self, **values: Any) -> None:
        try:
            super().__init__(**values)
        except UnicodeDecodeError:  # PowerShell's > writes UTF-16
            raise OSError(_NOT_UTF_8) from None

    @model_validator(mode="before")
    @classmethod
    def _no_utf_16_lines(cls, values: dict[str, Any]) -> dict[str, Any]:
        """Those that PowerShell's >> adds to a UTF-8 file do decode, as names that would be ignored."""
        if any("\0" in name for name in values):
            raise OSError(".env has lines in UTF-16, as PowerShell's >> writes them. Type them again in an editor.")
        return values

    @model_validator(mode="before")
    @classmethod
    def _read_the_providers_variables(cls, values: dict[str, Any]) -> dict[str, Any]:
        """LangChain would look only in the environment. `values` also has every line of `.env`, in lower case."""
        provider, _ = _split(str(values.get("model", "")))
        keys = key_names(provider)
        urls = ["OLLAMA_HOST" if provider == "ollama" else keys[0].replace("API_KEY", "BASE_URL")]

        def first(names: list[str]) -> str | None:
            return next(filter(None, [*map(os.environ.get, names), *(values.get(n.lower()) for n in names)]), None)

        return values if provider == "openai" else {"provider_key": first(keys), "provider_url": first(urls), **values}

    @field_validator("openai_base_url")
    @classmethod
    def _is_a_web_address(cls, url: str | None) -> str | None:
        if url and not re.match(r"https?://([^/]*@)?([^/:]+|\[.+\])(:\d{1,5})?(/|$)", url):
            raise ValueError("it must be a web address, such as http://127.0.0.1:11434/v1")
        return url

    @property
    def provider(self) -> str:
        """As LangChain names it. Every server that speaks OpenAI's APIs is "openai"."""
        return _split(self.model)[0]

    @property
    def model_name(self) -> str:
        return _split(self.model)[1]

    @property
    def speaks_openai(self) -> bool:
        return self.provider == "openai"

    @property
    def openai_address(self) -> SplitResult:
        return urlsplit(self.openai_base_url or "https://api.openai.com/v1")

    @property
    def openai_key(self) -> str:
        """The SDK wants one even where the server does not."""
        return self.openai_api_key.get_secret_value() if self.openai_api_key else "none"

    @property
    def has_model(self) -> bool:
        return bool(self.openai_api_key or self.openai_base_url) or not self.speaks_openai

    @property
    def auto_path(self) -> Path:
        return "direct" if self.speaks_openai else "langchain"

    @property
    def is_local(self) -> bool:
        """A server that needs no key is taken to be local. Ollama's guide has people make up a key."""
        if not self.speaks_openai:
            return self.provider in ("ollama", "huggingface")
        return not self.openai_api_key or self.openai_key == "ollama" or self.openai_address.port == _OLLAMA_PORT

    @property
    def budget(self) -> int:
        """A local server's context is small."""
        return self.prompt_budget or (12_000 if self.is_local else 240_000)
