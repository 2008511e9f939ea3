"""Declare a function once. Its schema for models, HTTP and MCP comes from its signature and docstring."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, create_model, model_validator

from orderbot.ordering.outcome import Said
from orderbot.ordering.words import storable

# anyone: needs no key or conversation. customer: acts in a conversation. staff: needs a staff key.
# in_person: only the customer's own words or buttons, never a model or an agent.
Audience = Literal["anyone", "customer", "in_person", "staff"]
Text = Annotated[str, Field(max_length=200)]
Outcomes = Iterable[Said]
Function = TypeVar("Function", bound=Callable[..., Said | Outcomes])

THEN_CONTINUE = "then_continue"
_SHOWN_TO_MODELS = {"type", "description", "enum", "items", "properties", "required"}  # all that every provider takes


class Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, given: object) -> object:
        return _tidied(given, depth=8)


def _tidied(value: object, depth: int) -> object:
    """Models send null for "not given"."""
    if isinstance(value, dict) and depth:
        return {key: _tidied(part, depth - 1) for key, part in value.items() if part is not None}
    if isinstance(value, list) and depth:
        return [_tidied(part, depth - 1) for part in value]
    return " ".join(storable(value).split()) if isinstance(value, str) else value


@dataclass(frozen=True)
class Tool:
    function: Callable[..., Said | Outcomes]
    audience: Audience
    read_only: bool

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def description(self) -> str:
        return " ".join(str(self.function.__doc__).split())

    @cached_property
    def arguments(self) -> type[Arguments]:
        _visit, *parameters = inspect.signature(self.function).parameters.values()
        fields: dict[str, Any] = {
            p.name: (p.annotation, ... if p.default is p.empty else p.default) for p in parameters
        }
        return create_model(self.name, __base__=Arguments, **fields)

    @cached_property
    def model_schema(self) -> dict[str, Any]:
        """For Chat Completions."""
        parameters = flat_schema(self.arguments, for_model=True)
        if self.read_only:
            why = "To read the result yourself before you answer, like true"
            parameters["properties"][THEN_CONTINUE] = {"type": "boolean", "description": why}
        function = {"name": self.name, "description": self.description, "parameters": parameters}
        return {"type": "function", "function": function}


TOOLS: dict[str, Tool] = {}


def tool(audience: Audience = "customer", *, read_only: bool = False) -> Callable[[Function], Function]:
    def declare(function: Function) -> Function:
        TOOLS[function.__name__] = Tool(function, audience, read_only)
        return function

    return declare


def for_models() -> dict[str, Tool]:
    return {name: each for name, each in TOOLS.items() if each.audience in ("anyone", "customer")}


def flat_schema(model: type[BaseModel], *, for_model: bool = False) -> dict[str, Any]:
    """Without references, titles or nulls, which small models and plugin importers handle badly.

    A model is shown only the first of a value's forms, and no limits: code checks those, and they lengthen the prompt.
    """
    schema = model.model_json_schema()
    definitions = schema.pop("$defs", {})

    def is_kept(key: str) -> bool:
        return key in _SHOWN_TO_MODELS if for_model else key not in ("title", "$ref", "anyOf")

    def flatten(node: dict[str, Any]) -> dict[str, Any]:
        forms = [flatten(form) for form in node.get("anyOf", ()) if form.get("type") != "null"]
        inner = {"anyOf": forms} if forms[1:] and not for_model else next(iter(forms), {})
        own = definitions.get(node.get("$ref", "").rpartition("/")[2], {}) | node
        flat = {key: part for key, part in own.items() if is_kept(key) and part is not None}
        if "items" in flat:
            flat["items"] = flatten(flat["items"])
        if "properties" in flat:
            flat["properties"] = {name: flatten(part) for name, part in flat["properties"].items()}
        return inner | flat

    return flatten(schema)
