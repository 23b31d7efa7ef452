"""What happened in a stretch of time."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass
class Tally:
    answers: list[float] = field(default_factory=list)
    """The seconds from each click to its answer."""
    unanswered: int = 0
    refusals: Counter[str] = field(default_factory=Counter)
    turns: int = 0
    hands: int = 0
    votes: int = 0
    laughs: int = 0
    written: int = 0
    """How many cards were typed."""
    daily_answers: int = 0
    lags: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    requests: Counter[str] = field(default_factory=Counter)
    seconds: float = 0
    bot_cpu: float = 0
    harness_cpu: float = 0

    @property
    def clicks(self) -> int:
        return len(self.answers) + self.unanswered + self.refusals.total()

    @property
    def rate(self) -> float:
        """The clicks a second that were answered, and not with a refusal."""
        return len(self.answers) / self.seconds

    def figures(self) -> dict[str, object]:
        clicks = self.clicks or math.nan
        return {
            "clicks": f"{self.clicks} in {self.seconds:.1f} s, {self.rate:.1f} answered a second",
            "not answered within 3 s": self.unanswered,
            "refused": dict(self.refusals) or 0,
            "play": f"{self.turns} turns, {self.votes} votes, {self.laughs} laughs, "
            f"{self.written} written cards, {self.daily_answers} daily answers",
            "click to answer": spread(self.answers),
            "requests a click": f"{self.requests['counted'] / clicks:.2f} counted, "
            f"{self.requests['by token'] / clicks:.2f} by token, with the answer itself",
            **{f"lag of {name}": spread(lags) for name, lags in sorted(self.lags.items())},
            "CPU": f"bot {self.bot_cpu / self.seconds:.0%} of a core, "
            f"{1000 * self.bot_cpu / clicks:.2f} ms a click; "
            f"harness {self.harness_cpu / self.seconds:.0%}",
        }


def percentile(values: Sequence[float], percent: int) -> float:
    """By nearest rank. Of no values it is NaN."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1] if values else math.nan


def spread(seconds: Sequence[float]) -> str:
    p50, p99, most = (1000 * percentile(seconds, percent) for percent in (50, 99, 100))
    return f"p50 {p50:.1f} ms, p99 {p99:.1f} ms, max {most:.1f} ms"
