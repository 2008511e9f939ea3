"""What the operator sets, in the environment or in `.env`."""

from typing import Any, Literal, get_args

from platformdirs import user_data_path
from pydantic import Field, SecretStr, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

Mode = Literal["auto", "direct", "langchain", "offline"]
MODES: tuple[Mode, ...] = get_args(Mode)
DEFAULT_MODEL = "gpt-6-luna"
MODEL_HELP = (
    "No model is set up, so the built-in reader answers. To use one, set OPENAI_API_KEY, "
    "or OPENAI_BASE_URL and ORDERBOT_MODEL for a local server, in the environment or in .env, and restart."
)
_NOT_UTF_8 = ".env is not UTF-8 text. Open it in an editor such as Notepad, and save it with that encoding."


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="ORDERBOT_", env_file=".env", env_ignore_empty=True, extra="ignore", validate_by_name=True
    )

    openai_api_key: SecretStr | None = Field(default=None, validation_alias="OPENAI_API_KEY")
    openai_base_url: str | None = Field(default=None, validation_alias="OPENAI_BASE_URL")
    model: str = DEFAULT_MODEL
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

    @property
    def has_model(self) -> bool:
        return bool(self.openai_api_key or self.openai_base_url)

    @property
    def budget(self) -> int:
        """A server that needs no key is taken to be a local one, whose context is small."""
        return self.prompt_budget or (240_000 if self.openai_api_key else 12_000)

    @property
    def effort(self) -> str | None:
        """The default model takes tools only with reasoning off. Other servers may not know the parameter."""
        return self.reasoning_effort or ("none" if self.model == DEFAULT_MODEL else None)
