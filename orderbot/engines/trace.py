"""The record of how a turn came about."""

from typing import Any, Literal

from pydantic import BaseModel

from orderbot.engines.model_client import Prompt
from orderbot.tools.calls import Result
from orderbot.wording import say


class CallRecord(BaseModel):
    name: str
    arguments: Any
    result: str = ""
    by: Literal["model", "code"] = "code"

    @staticmethod
    def of(result: Result) -> "CallRecord":
        words = "\n".join(filter(None, map(say, result.outcomes)))
        return CallRecord(name=result.call.name, arguments=result.call.arguments, result=words, by=result.call.by)


class Step(BaseModel):
    """One request to the model."""

    sent: list[dict[str, Any]]  # the start of the instructions, and the message or what followed the last step
    calls: list[CallRecord] = []
    text: str = ""
    input_tokens: int = 0
    output_tokens: int = 0
    cached_tokens: int = 0  # of the input
    seconds: float = 0

    @staticmethod
    def of(prompt: Prompt) -> "Step":
        """With every step, the menu would be most of the database, and earlier turns would outlive their days."""
        if prompt.rounds:
            last = prompt.rounds[-1]
            sent = [*(("tool", result) for result in last.results), ("user", last.remark)]
        else:
            sent = [("system", f"{prompt.instructions[:200]}…"), ("user", prompt.message)]
        return Step(sent=[{"role": role, "content": text} for role, text in sent if text])


class Trace(BaseModel):
    engine: str  # who chose the calls: reader, direct, langchain, button or api
    steps: list[Step] = []
    calls: list[CallRecord] = []
    talk: str = ""  # the model's own words, as they stand in the reply. All the rest of it is code's
    trouble: list[str] = []  # what the model got wrong
    seconds: float = 0

    @property
    def tokens(self) -> int:
        return sum(step.input_tokens + step.output_tokens for step in self.steps)
