"""Validation rows, the best epoch, the threshold, and sentences that can be trusted."""

import re
import runpy
from dataclasses import replace

import numpy as np
import pytest
from samples import as_csv, case, of_columns
from visit import File, Visit

import nn
from nn.lab.engine import build
from nn.model.scripts import numpy_script

NOISY = "dataset=moons&noise=0.4&size=120&split=50&layers=24,24&rate=0.03&validation=50&epochs=60"


def trained(name):
    return Visit().use_table(case(name), name).do("train")


def test_the_best_epoch_takes_the_place_of_the_last_and_outlasts_a_reload():
    last, best = Visit(NOISY).do("train"), Visit(f"{NOISY}&keep=best").do("train")
    epoch = 1 + np.argmin([reading.validation.loss for reading in last.lab.run.history[1:]])
    assert (epoch < 50, best.lab.run.history) == (True, last.lab.run.history)
    assert best.network == last.do("seek", "", str(epoch)).network
    assert best.number("test-loss") == last.number("test-loss")
    assert (f"It kept epoch {epoch}." in best.message, best.text("best-key")) == (
        True,
        f"▼ best: {epoch}",
    )
    screen = best.screen()
    assert best.reload().screen() == screen
    assert best.do("train").network == Visit(f"{NOISY}&keep=best&at=120").network


@pytest.mark.parametrize(
    ("name", "factors"), [("cosine", [1, 0.854, 0.5, 0.146]), ("step", [1, 1, 0.1, 0.01])]
)
def test_a_schedule_lowers_the_rate_and_its_epochs_are_part_of_the_run(name, factors):
    visit = Visit(f"optimizer=sgd&rate=0.1&batch=full&epochs=4&schedule={name}")
    updates = [each for each, _ in zip(visit.lab.run.updates(), factors, strict=False)]
    rates = [-(each.change / each.gradient)[0] for each in updates]
    assert rates == pytest.approx([0.1 * factor for factor in factors], rel=0.01)
    assert visit.do("train").do("set", "epochs", "8").number("epoch") == 0


def test_nothing_that_is_chosen_or_ranked_looks_at_the_test_rows(monkeypatch):
    def choices():
        visit = Visit("dataset=moons&noise=0.3&size=100&validation=20&keep=best&epochs=8")
        visit.do("train").do("threshold").do("evaluate.folds")
        ranked = visit.text("importances"), visit.lab.state.folds.scores
        visit.do("tab", "compare").do("compare.pin").do("set", "validation", "0").do("step")
        visit.do("compare.sweep", "optimizer")
        compared = [visit.text(name) for name in ("pins", "trial-results", "trial-winner")]
        return visit.number("test-score"), (visit.lab.settings.threshold, ranked, compared)

    def with_other_test_targets(*arguments, **options):
        problem = honest(*arguments, **options)
        if options.get("rows"):  # a fold is tested on training rows
            return problem
        targets = problem.dataset.targets.copy()
        targets[problem.test.rows] = 1 - targets[problem.test.rows]
        test = problem.test._replace(targets=1 - problem.test.targets)
        return replace(problem, test=test, dataset=replace(problem.dataset, targets=targets))

    (score, chosen), honest = choices(), build.problem_for
    monkeypatch.setattr(build, "problem_for", with_other_test_targets)
    assert choices() == (pytest.approx(1 - score), chosen)


def test_a_tables_settings_and_axes_do_not_depend_on_its_test_rows():
    def opened(prices):
        return Visit().use_table(of_columns(a=a, b=b, c=c, price=prices)).do("step").lab

    a, b, c = np.random.default_rng(0).normal(size=(3, 100)).round(3)
    first, prices = opened(a + b), a + b
    prices[first.problem.test.rows] = 1000 * c[first.problem.test.rows]
    second = opened(prices)
    assert replace(first.settings, source=second.settings.source) == second.settings
    assert first.network == second.network


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("verdict.csv", "^It is no better than always answering “no”"),
        ("noise.csv", "^It (is|may be) no better than always answering"),
        ("rare-class.csv", r"^It finds none of the \d+ test rows that are “1”.* \(AUC 0.[67]"),
        ("leak.csv", "^cancel_reason alone gives the answer away"),
        ("far-out.csv", "^Line .* with area 9500, makes"),
        ("units.csv", r"^It has learned the pattern: R² 0.9.*likely.* on 30 test rows"),
    ],
)
def test_the_verdict(name, said):
    assert re.search(said, trained(name).message)


def test_a_wild_row_is_named_before_any_training():
    assert "with area 9500, is far from all" in Visit().use_table(case("far-out.csv")).message


def test_the_threshold_moves_everything_together(tmp_path):
    visit = trained("rare-class.csv")
    visit.send(("resize", "plot-data", (400, 400, 1)))
    assert not visit.elements["offer-threshold"]["hidden"]
    regions, network = visit.frames["plot-data"], visit.network
    lab = visit.do("threshold").lab
    assert (lab.network is network, lab.settings.threshold < 0.2) == (True, True)
    assert not np.array_equal(visit.frames["plot-data"], regions)
    rows, truth = (
        lab.problem.dataset.features[lab.problem.test.rows].tolist(),
        lab.problem.test.targets[:, 0],
    )
    expected = lab.network(lab.problem.test.inputs)[:, 0] > lab.settings.threshold
    found = int((expected & (truth == 1)).sum())
    assert (found > 5, f"It finds {found} of" in visit.message) == (True, True)
    assert f'">{found}</td>' in visit.text("confusion")
    assert visit.number("test-score") == np.mean(expected == truth)
    saved = nn.Model.from_json(visit.do("save").downloads["model.json"])
    (tmp_path / "m.py").write_text(numpy_script(saved), "utf-8")
    for predict in (saved.predict, runpy.run_path(str(tmp_path / "m.py"))["predict"]):
        assert predict(rows) == [str(int(each)) for each in expected]
    assert Visit().do("model", "", File(saved.to_json())).lab.settings.threshold == saved.threshold


def test_balanced_classes_find_the_rare_one_and_the_worked_step_agrees():
    visit = Visit().use_table(case("rare-class.csv")).do("set", "balance", "1").do("step")
    assert "The two agree" in visit.do("tab", "steps").text("chain-lines")
    assert re.match(r"It finds \d+ of", visit.do("train").message)


def test_a_reopened_model_is_tested_only_on_rows_that_it_is_known_not_to_have_seen():
    first = trained("noise.csv")
    saved = File(first.do("save").downloads["model.json"])
    same = Visit().do("model", "", saved).use_table(case("noise.csv"))
    assert same.number("test-score") == first.number("test-score")
    other = Visit().do("model", "", saved).use_table(case("noise-sorted.csv"))
    assert (other.elements["test-score"]["data-value"], "no test score" in other.message) == (
        "",
        True,
    )
    saved_again = File(other.do("step").do("save").downloads["model.json"])
    back = Visit().do("model", "", saved_again).use_table(case("noise.csv"))
    assert back.elements["test-score"]["data-value"] == ""


def test_the_baselines_and_the_folds_stand_beside_the_score():
    visit = Visit("dataset=circles&size=200&epochs=120").do("train").do("tab", "evaluate")
    assert "The network beats the linear model" in visit.text("verdict")
    network, linear, constant = np.mean(visit.do("evaluate.folds").lab.state.folds.scores, axis=0)
    assert (network > 0.9, linear < 0.7, constant) == (True, True, 0.5)
    assert "Five folds" in visit.text("scoreboard")
    assert "Five folds" not in visit.do("set", "layers", "2").text("scoreboard")


def test_the_defaults_suit_a_large_table_and_a_tiny_one():
    assert trained("undertrain.csv").number("test-score") >= 0.95
    rows = [[*(int(n == m) for m in range(8)), f"k{n}"] for n in range(8)]
    visit = Visit().use_table(as_csv([[*"abcdefgh", "label"], *rows])).do("set", "layers", "3")
    assert visit.do("train").number("train-score") == 1


def test_a_column_of_mostly_zeros_is_no_giveaway():
    noise = np.random.default_rng(0).normal(size=200).round(2)
    table = of_columns(claims=[0] * 170 + [*range(1, 31)], b=noise, y=["n"] * 170 + ["n", "y"] * 15)
    assert "gives the answer away" not in Visit("epochs=5").use_table(table).do("train").message


def test_test_rows_that_are_all_alike_judge_nothing():
    table = of_columns(a=np.arange(60) / 7, y=["n"] * 58 + ["y"] * 2)
    assert (
        "all with one target, cannot tell" in Visit("epochs=5").use_table(table).do("train").message
    )


def test_an_opened_model_outlasts_a_change_of_epochs():
    first = Visit("epochs=5").use_table(case("units.csv")).do("train")
    first.do("model", "", File(first.lab.model.to_json()))
    network = first.network
    assert first.do("set", "epochs", "40").network == network


def test_a_wild_training_target_is_blamed_and_not_the_test_row_that_it_spoils():
    a, b = np.random.default_rng(0).normal(size=(2, 200)).round(2)
    row = Visit().use_table(of_columns(a=a, b=b, y=2 * a + b)).lab.problem.train.rows[3]
    table = of_columns(a=a, b=b, y=np.where(np.arange(200) == row, 500, 2 * a + b))
    assert (
        Visit("epochs=9")
        .use_table(table)
        .do("train")
        .message.startswith(f"Line {row + 2}, with y 500")
    )


def test_a_high_accuracy_does_not_hide_a_third_class():
    a, b = np.random.default_rng(0).normal(size=(2, 600)).round(2)
    kinds = np.where(np.arange(600) % 25 == 0, "odd", np.where(a + b > 0, "up", "down"))
    visit = Visit("epochs=20").use_table(of_columns(a=a, b=b, label=kinds)).do("train")
    assert visit.message.startswith("It finds none of the 5 test rows that are “odd”")


def test_the_defaults_leave_room_for_a_winding_border():
    spiral = nn.data.generated.spiral()
    table = of_columns(a=spiral.features[:, 0], b=spiral.features[:, 1], label=spiral.targets)
    assert Visit().use_table(table).do("train").number("test-score") >= 0.95
