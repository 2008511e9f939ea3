"""What the runs add up to, for each mode and for each case."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from orderbot.compare.runs import Run
from orderbot.ordering.words import listed
from orderbot.settings import Mode

SUMMARY_HEADER = ("Mode", "Exact", "Cases answered", "Model calls", "Tokens", "Seconds")


class Summary(BaseModel):
    mode: Mode
    cases: int
    answered: int  # cases in which the reader never stepped in
    graded: int  # those of them that expect something
    exact_percent: float | None  # of the graded
    model_calls: int
    tokens: int
    seconds: float
    reader_stepped_in: int  # turns

    @staticmethod
    def of(runs: Sequence[Run]) -> "Summary":
        turns = [turn for run in runs for turn in run.turns]
        stepped_in = sum(turn.reader_stepped_in for turn in turns)
        # Cases that need no model, such as a lone "yes", must not give a score to one that never answered.
        only_failed = stepped_in and all(turn.trace.engine == "reader" for turn in turns)
        grades = [] if only_failed else [run.exact for run in runs if run.exact is not None]
        return Summary(
            mode=runs[0].mode,
            cases=len(runs),
            answered=sum(run.answered for run in runs),
            graded=len(grades),
            exact_percent=round(100 * sum(grades) / len(grades), 1) if grades else None,
            model_calls=sum(len(turn.trace.steps) for turn in turns),
            tokens=sum(turn.trace.tokens for turn in turns),
            seconds=round(sum(turn.trace.seconds for turn in turns), 3),
            reader_stepped_in=stepped_in,
        )

    @property
    def cells(self) -> list[str]:
        exact = f"{self.exact_percent}% of {self.graded:,}" if self.graded else "no score"
        costs = (f"{figure:,}" for figure in (self.model_calls, self.tokens, self.seconds))
        return [self.mode, exact, f"{self.answered:,} of {self.cases:,}", *costs]


@dataclass(frozen=True)
class Comparison:
    """One case in every mode."""

    case: str
    runs: Sequence[Run]

    @property
    def labels(self) -> list[str]:
        """Of the facts that any mode ended with."""
        return list(dict.fromkeys(label for run in self.runs for label in run.facts))

    @property
    def differences(self) -> list[str]:
        """The labels of the facts that differ between the modes that answered."""
        facts = [run.facts for run in self.runs if run.answered]
        return [
            label for label in self.labels if len({own[label].essence if label in own else None for own in facts}) > 1
        ]

    @property
    def differs(self) -> bool:
        return bool(self.differences) or len({run.exact for run in self.runs if run.answered}) > 1

    @property
    def concerns(self) -> list[str]:
        wrong = listed(run.mode for run in self.runs if run.exact is False)
        unanswered = listed(run.mode for run in self.runs if not run.answered)
        concerns = (
            "the modes differ" if self.differs else "",
            wrong and f"not as expected in {wrong}",
            unanswered and f"the model failed in {unanswered}",
        )
        return list(filter(None, concerns))

    @property
    def verdict(self) -> str:
        if self.concerns:
            return "; ".join(self.concerns)
        return "the modes agree" if self.runs[1:] else "as expected" if self.runs[0].exact else "played"


class Report(BaseModel):
    summary: list[Summary]
    differing: list[str]
    differences: dict[str, list[str]]  # by case
    runs: list[Run]

    @staticmethod
    def of(runs: list[Run]) -> "Report":
        modes = dict.fromkeys(run.mode for run in runs)
        differences = {each.case: each.differences for each in _by_case(runs) if each.differs}
        summary = [Summary.of([run for run in runs if run.mode == mode]) for mode in modes]
        return Report(summary=summary, differing=list(differences), differences=differences, runs=runs)

    @property
    def comparisons(self) -> list[Comparison]:
        return _by_case(self.runs)


def _by_case(runs: Sequence[Run]) -> list[Comparison]:
    grouped: dict[str, list[Run]] = {}
    for run in runs:
        grouped.setdefault(run.case, []).append(run)
    return [Comparison(case, own) for case, own in grouped.items()]
