"""The benchmark's figures: medians over the rounds, and the ratios between the bots."""

from dataclasses import dataclass, field
from statistics import median

# figure: its heading, its scale, and the baseline and goal for the product
FIGURES = {
    "rate": ("checks/s", 1, "textbook", "at least 2"),
    "cpu": ("CPU µs/check", 1e6, "idle", "at most 2"),
    "latency": ("latency µs", 1e6, "textbook", "at most 1.5"),
    "rss": ("RSS MiB", 2**-20, "idle", "at most 1.3"),
}


@dataclass
class Score:
    loaded: list = field(default_factory=list)
    single: list = field(default_factory=list)
    rss: int = 0

    @property
    def rate(self):
        return median(each.rate for each in self.loaded)

    @property
    def cpu(self):
        return median(each.cpu_each for each in self.loaded)

    @property
    def latency(self):
        return median(each.latency for each in self.single)

    @property
    def refusals(self):
        return [text for each in self.loaded + self.single for text in each.refusals]

    @property
    def deferrals(self):
        return sum(each.deferrals for each in self.loaded + self.single)


def _row(name, cells):
    return f"{name:<20}" + "".join(f"{cell:>14}" for cell in cells)


def lines(scores):
    yield _row("", [*(heading for heading, *_ in FIGURES.values()), "refusals", "deferrals"])
    for name, score in scores.items():
        figures = [f"{getattr(score, figure) * scale:,.0f}" for figure, (_, scale, *_) in FIGURES.items()]
        yield _row(name, [*figures, len(score.refusals), score.deferrals])

    yield ""
    for name, baseline in (("textbook", "idle"), ("dismay", "idle"), ("dismay", "textbook")):
        if name in scores and baseline in scores:
            ratios = [getattr(scores[name], figure) / getattr(scores[baseline], figure) for figure in FIGURES]
            yield _row(f"{name} / {baseline}", [f"{ratio:.2f}" for ratio in ratios])
            if name == "dismay":
                yield _row("  goal", [goal if of == baseline else "" for *_, of, goal in FIGURES.values()])

    yield ""
    for name, score in scores.items():
        yield f"{name}, checks/s by round: " + ", ".join(f"{each.rate:,.0f}" for each in score.loaded)
        if score.refusals:
            yield f"{name}, first refusal: {score.refusals[0]}"
