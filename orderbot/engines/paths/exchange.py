"""What a model is sent and what it answers, in no provider's form."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from orderbot.tools.calls import Call

MOST_OUTPUT_TOKENS = 1500


@dataclass(frozen=True)
class Proposal:
    calls: list[Call]
    text: str
    input_tokens: int = 0
    output_tokens: int = 0
    cached_tokens: int = 0  # of the input
    is_cut_off: bool = False  # by the limit on tokens, a filter or a refusal, so calls or words may be missing
    original: Any = None  # as the server sent it, for the same path to send back


@dataclass(frozen=True)
class Round:
    """A reply of this turn, and our answer to it."""

    proposal: Proposal
    results: Sequence[str]  # one for each call
    remark: str = ""  # what was wrong with a reply that had no call


@dataclass(frozen=True)
class Prompt:
    instructions: str
    message: str
    earlier: str = ""  # the visit so far, which is sent just before the message and kept in no trace
    tools: Sequence[dict[str, Any]] = ()  # in the form of Chat Completions
    rounds: Sequence[Round] = ()
    most_tokens: int = MOST_OUTPUT_TOKENS


class ModelPath(Protocol):
    def __call__(self, prompt: Prompt, seconds: float) -> Proposal: ...
