"""Which of two takes of the same shots follows them better, and whether that is more than chance."""

from collections.abc import Iterable, Mapping

from scipy.stats import binomtest

from .report import Baseline, Measure

# The measures of following that have a vote, each with the least difference that the scorer can tell. Where a
# group has two, the second stands in for the paper's.
VOTERS = (
    {"camera_rotation_error": 0.1},
    {"camera_translation_error": 1.0, "path_shape_error": 1.0},
    {"miou": 0.01},
    {"box_centre_error": 0.1},
    {"box_rotation_error": 1.0},
    {"trajectory_error": 0.1, "flow_error": 0.1},
)
HIGHER_IS_BETTER = {"miou"}
CHANCE = 0.05  # two-sided, so it takes six clips or more to tell

Measures = Mapping[str, Measure]


def _trusted(measures: Measures, key: str) -> float | None:
    return measures[key].value if key in measures and not measures[key].doubtful else None


def _vote(group: Mapping[str, float], ours: Measures, theirs: Measures) -> int:
    for key, least in group.items():
        own, other = (_trusted(each, key) for each in (ours, theirs))
        if own is not None and other is not None:
            lead = own - other if key in HIGHER_IS_BETTER else other - own
            return (lead > least) - (lead < -least)
    return 0


def duel(ours: Measures, theirs: Measures) -> int:
    """1, -1 or 0, by a majority of the measures that both have. A camera that may have been misread has no vote."""
    lead = sum(_vote(group, ours, theirs) for group in VOTERS)
    return (lead > 0) - (lead < 0)


def _clause(baseline: Baseline) -> str:
    wins, losses = baseline.wins, baseline.losses
    tally = f"ahead on {wins} and behind on {losses} of {baseline.clips} shot{'s' * (baseline.clips != 1)}"
    if wins == losses:
        return f"no better or worse than {baseline.title} ({tally})"
    doubt = "" if binomtest(wins, wins + losses).pvalue < CHANCE else ", which may be chance"
    return f"{'better' if wins > losses else 'worse'} than {baseline.title} ({tally}{doubt})"


def sentence(baselines: Iterable[Baseline]) -> str:
    clauses = [_clause(baseline) for baseline in baselines]
    return f"The adapter follows its shots {', and '.join(clauses)}." if clauses else ""
