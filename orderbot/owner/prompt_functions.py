"""Functions whose body is a prompt. Each is one TOML file in `prompts/`, and runs on either model path."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from string import Template
from typing import NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from orderbot.dispatcher import Dispatcher
from orderbot.engines.model_client import Prompt
from orderbot.menu_files.incoming import as_text
from orderbot.ordering.refusal import NotFound, Refusal, explain
from orderbot.ordering.words import listed, storable
from orderbot.settings import MODEL_HELP, Settings

FOLDER = Path(__file__).with_name("prompts")


class Reply(NamedTuple):
    text: str
    is_cut_off: bool

    @property
    def whole_lines(self) -> list[str]:
        lines = self.text.splitlines()
        return lines[:-1] if self.is_cut_off else lines


class PromptFunction(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    description: str
    inputs: dict[str, str] = {}  # what each is, by its name
    instructions: str
    message: str
    most_tokens: int = Field(default=1000, ge=1)
    seconds: float = Field(default=120, gt=0)

    @model_validator(mode="after")
    def _blanks_are_inputs(self) -> Self:
        template = Template(f"{self.instructions}\n{self.message}")
        if not template.is_valid():
            raise ValueError("a $ must start the name of an input. Write $$ for a dollar sign")
        if unknown := set(template.get_identifiers()) - set(self.inputs):
            raise ValueError(f"${min(unknown)} is not listed under [inputs]")
        if unused := set(self.inputs) - set(template.get_identifiers()):
            raise ValueError(f"the prompt never uses the input ${min(unused)}")
        return self

    def prompt(self, inputs: Mapping[str, str]) -> Prompt:
        if inputs.keys() != self.inputs.keys():
            raise Refusal(
                f"The function takes {listed(self.inputs) or 'no input'}, but got {listed(inputs) or 'none'}."
            )
        instructions, message = (
            Template(text.strip()).substitute(inputs) for text in (self.instructions, self.message)
        )
        return Prompt(instructions, message, most_tokens=self.most_tokens)

    def run(self, dispatcher: Dispatcher, inputs: Mapping[str, str]) -> Reply:
        """On the path of the settings' mode, within the day's tokens. It may raise `ModelFailure`."""
        prompt = self.prompt(inputs)
        if reason := why_no_model(dispatcher.settings):
            raise Refusal(reason)
        proposal = dispatcher.router.models.ask(dispatcher.settings.mode, prompt, self.seconds, dispatcher.clock())
        return Reply(storable(proposal.text).strip(), proposal.is_cut_off)


def why_no_model(settings: Settings) -> str:
    if not settings.has_model:
        return MODEL_HELP
    return "This needs a model, and the mode is offline." if settings.mode == "offline" else ""


def names() -> list[str]:
    return sorted(file.stem for file in FOLDER.glob("*.toml"))


def declared(name: str) -> PromptFunction:
    if name not in names():
        raise NotFound(f"There is no prompt function called {name}. There are {listed(names())}.")
    return read_function(f"{name}.toml", (FOLDER / f"{name}.toml").read_bytes())


def read_function(file_name: str, data: bytes) -> PromptFunction:
    try:
        return PromptFunction.model_validate(tomllib.loads(as_text(data)))
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"{file_name} is not TOML: {error}.") from None
    except ValidationError as error:
        raise Refusal(f"In {file_name}: {explain(error)}.") from None
