"""The buttons under a reply."""

from collections.abc import Sequence

from orderbot.engines.engine import Plan
from orderbot.ordering.outcome import Outcome, Said
from orderbot.ordering.questions import Which
from orderbot.ordering.state import Offer, State
from orderbot.tools.allergies import WhichAllergy
from orderbot.wording import say

_MOST_OFFERS = 8  # more would push the reply off a phone's screen


def offers_for(state: State, plan: Plan, outcomes: Sequence[Said], ending: Sequence[Said]) -> list[Offer]:
    """A proposal and a question about a dish have buttons of their own. The last question's answers are never cut."""
    if state.proposal or any(isinstance(each, Which | WhichAllergy) for each in ending):
        return []
    if plan.offers:
        return list(plan.offers)
    closing, earlier = _labels(ending), _labels([*plan.remarks, *outcomes])
    return [Offer(label=label) for label in dict.fromkeys([*earlier[: _MOST_OFFERS - len(closing)], *closing])]


def _labels(said: Sequence[Said]) -> list[str]:
    return [say(answer) for each in said if isinstance(each, Outcome) for answer in each.answers]
