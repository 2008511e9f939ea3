"""The errors whose text is meant for the person who caused them."""

from itertools import pairwise

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from orderbot.ordering.hours import DAY_NAMES
from orderbot.ordering.labels import OWNERS_MODELS, PLAIN_CAUSES


class Refusal(Exception):
    """The request cannot be met. Its arguments say why: as outcomes, or in words fit to show."""


class NotFound(Refusal):
    pass


class Conflict(Refusal):
    """The request was sound, but things are no longer, or not yet, as it assumes."""


class TooMany(Refusal):
    pass


class Unavailable(Refusal):
    """The database failed."""


def explain(error: ValidationError) -> str:
    """Name the first few bad fields and their causes: to an owner in words, and to a program as `items.0.name`."""
    labels = OWNERS_MODELS.get(error.title)
    problems = (_as_path(problem) if labels is None else _in_words(problem, labels) for problem in error.errors()[:3])
    return "; ".join(": ".join(filter(None, problem)) for problem in problems)


def _as_path(problem: ErrorDetails) -> tuple[str, str]:
    return ".".join(map(str, problem["loc"])), _cause(problem)


def _in_words(problem: ErrorDetails, labels: dict[str, str]) -> tuple[str, str]:
    names: list[str] = []
    for before, step in pairwise(("", *problem["loc"])):
        if before in ("prices", "upcharges"):  # whose keys are the owner's names
            names.append(f'"{step}"')
        elif step == "[key]":
            names.append("name")
        elif isinstance(step, str):
            names.append(labels.get(step) or DAY_NAMES.get(step) or step.replace("_", " "))
        elif before in ("options", "parts"):
            names[-1] = f"{names[-1].removesuffix('s')} {step + 1}"
        else:
            names.append(f"entry {step + 1}")
    plain = PLAIN_CAUSES.get(problem["type"], "").format(**problem.get("ctx", {}))
    return ", ".join(names), plain or _cause(problem)


def _cause(problem: ErrorDetails) -> str:
    return problem["msg"].removeprefix("Value error, ")
