"""What every engine is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from orderbot.engines.trace import Trace
from orderbot.ordering.outcome import Outcome, Said
from orderbot.ordering.state import Offer
from orderbot.tools.calls import Call
from orderbot.tools.visit import Consent, Visit


class Trouble(Outcome):
    variant: str


@dataclass
class Plan:
    trace: Trace
    calls: list[Call] = field(default_factory=list)
    remarks: list[Said] = field(default_factory=list)
    not_understood: list[str] = field(default_factory=list)
    only_asks: bool = False  # the message was a question, which leaves a read-back standing
    is_sure: bool = True  # every word is accounted for
    consent: Consent | None = None  # never set by an engine
    model_asks: bool = False  # the talk in its trace holds a question
    offers: list[Offer] = field(default_factory=list)  # the answers to a question that ends the remarks


@dataclass(frozen=True)
class Request:
    visit: Visit
    message: str
    # What the safeguards have read.
    is_a_yes: bool = False
    allergies: Sequence[str] = ()
    taken: Sequence[tuple[int, int]] = ()  # the stretches of the message that tell of allergies
    # For a model.
    history: Sequence[tuple[str, str]] = ()
    deadline: float = 0
    fallback: Plan = field(default_factory=lambda: Plan(Trace(engine="reader")))


class Engine(Protocol):
    def propose(self, request: Request) -> Plan: ...
