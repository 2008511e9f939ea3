"""Play the same conversations through each mode, in throwaway restaurants."""

from orderbot.compare.cases import MOST_TURNS, SAMPLE_CASES, Case, read_cases
from orderbot.compare.report import SUMMARY_HEADER, Comparison, Report
from orderbot.compare.runs import COMPARED, Run, play_all, throwaway

__all__ = [
    "COMPARED",
    "MOST_TURNS",
    "SAMPLE_CASES",
    "SUMMARY_HEADER",
    "Case",
    "Comparison",
    "Report",
    "Run",
    "play_all",
    "read_cases",
    "throwaway",
]
