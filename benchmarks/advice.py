"""How often the sentence names the cause that was planted, and how often its button helps."""

from benchmarks.harness import Bench, table
from benchmarks.planted import PLANTS, Outcome, outcomes

_SEED, _EACH, _HEALTHY = 2027, 25, 100


def run(_: Bench) -> None:
    every = list(outcomes(_SEED, _EACH, _HEALTHY))
    groups = {name: [o for o in every if o.plant == name] for name in (*PLANTS, "healthy")}
    groups["all planted"] = [outcome for outcome in every if outcome.planted]
    heads = "Planted", "Runs", "Named", "Named wrongly", "Button improved"
    table("The sentence", heads, ((name, *_counts(some)) for name, some in groups.items()))
    wrong = (o for o in every if o.named not in ("", o.planted))
    table("Named wrongly", ("Link", "Sentence"), ((o.link, o.sentence) for o in wrong))


def _counts(some: list[Outcome]) -> tuple[int, int, int, str]:
    right = sum(bool(each.named) and each.named == each.planted for each in some)
    wrong = sum(each.named not in ("", each.planted) for each in some)
    pressed = [each.is_improved for each in some if each.is_improved is not None]
    return len(some), right, wrong, f"{sum(pressed)} of {len(pressed)}"
