"""The errors whose text is meant for the person who caused them."""

from pydantic import ValidationError


class Refusal(Exception):
    """The request cannot be met. The message says why, in words fit to show."""


class NotFound(Refusal):
    pass


class Conflict(Refusal):
    """The request was sound, but things are no longer, or not yet, as it assumes."""


class TooMany(Refusal):
    pass


class Unavailable(Refusal):
    """The database failed."""


def explain(error: ValidationError) -> str:
    """Name the first few bad fields and their causes."""
    causes = []
    for problem in error.errors()[:3]:
        where = ".".join(map(str, problem["loc"]))
        cause = problem["msg"].removeprefix("Value error, ")
        causes.append(f"{where}: {cause}" if where else cause)
    return "; ".join(causes)
