"""The record of how a turn came about."""

from typing import Any

from pydantic import BaseModel

from orderbot.tools.calls import Result
from orderbot.wording import say


class CallRecord(BaseModel):
    name: str
    arguments: Any
    result: str = ""

    @staticmethod
    def of(result: Result) -> "CallRecord":
        words = "\n".join(filter(None, map(say, result.outcomes)))
        return CallRecord(name=result.call.name, arguments=result.call.arguments, result=words)


class Step(BaseModel):
    """One request to the model."""

    sent: list[dict[str, Any]]
    calls: list[CallRecord] = []
    text: str = ""
    input_tokens: int = 0
    output_tokens: int = 0
    seconds: float = 0


class Trace(BaseModel):
    engine: str  # who chose the calls: reader, direct, langchain, button or api
    steps: list[Step] = []
    calls: list[CallRecord] = []
    trouble: list[str] = []  # what the model got wrong
    seconds: float = 0

    @property
    def tokens(self) -> int:
        return sum(step.input_tokens + step.output_tokens for step in self.steps)

    def without_history(self) -> "Trace":
        """For storing. Earlier turns have rows of their own, and a copy here would outlive the days to keep them."""
        steps = []
        for step in self.steps:
            latest = max(at for at, message in enumerate(step.sent) if message["role"] == "user")
            earlier = [{**message, "content": "(an earlier turn)"} for message in step.sent[1:latest]]
            steps.append(step.model_copy(update={"sent": [step.sent[0], *earlier, *step.sent[latest:]]}))
        return self.model_copy(update={"steps": steps})
