"""For two classes: the threshold, and the curves that show what every threshold would give."""

from functools import partial

from nn.arrays import Array
from nn.data.text import excerpt
from nn.lab.context import Lab
from nn.lab.engine import baselines, verdict
from nn.lab.features.tips import show_tip
from nn.lab.ui.screen import Screen
from nn.plots import RankingPlot


def show(lab: Lab, outputs: Array, screen: Screen) -> None:
    problem, settings, put = lab.problem, lab.settings, screen.put
    put("choosing", hidden=not settings.has_one_chance)
    ranking = None
    if settings.has_one_chance:
        truth, rank = baselines.truth(problem), partial(verdict.ranking_for, problem, outputs)
        ranking = lab.memo("ranking", lab.steady, lambda: rank(truth))
        rows = problem.choosing_name
        put("choose-threshold", f"Choose on the {rows} rows")
        second = excerpt(problem.dataset.classes[1], 20)
        put("threshold-note", f"It answers “{second}” above this chance.")
    put("rankings", hidden=ranking is None)
    if ranking is None:
        return
    interest = verdict.class_of_interest(problem)
    threshold = settings.threshold if interest else 1 - settings.threshold
    name = excerpt(problem.dataset.classes[interest], 20)
    put(
        "rankings-note",
        f"For finding “{name}”. The dot is the threshold, and the dashes are chance.",
    )
    curves = {
        "roc": (RankingPlot.show_roc, ranking.roc_area),
        "precision": (RankingPlot.show_precision, ranking.average_precision),
    }
    for curve, (draw, area) in curves.items():
        paint = partial(draw, ranking=ranking, threshold=threshold)
        plot = screen.draw(f"plot-{curve}", RankingPlot, (lab.steady, threshold), paint)
        show_tip(lab, screen, f"plot-{curve}", plot, partial(_describe, interest))
        put(f"{curve}-area", f"{area:.3f}", data_value=repr(area))


def _describe(interest: int, plot: RankingPlot, x: float, y: float) -> list[str]:
    across, up, chance = plot.nearest_to(x, y)
    lines = (
        f"{title}: {value:.1%}" for title, value in zip(plot.titles, (across, up), strict=True)
    )
    return [f"Threshold {chance if interest else 1 - chance:.3f}", *lines]
