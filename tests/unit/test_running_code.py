"""When code is run, when it must not be, and what it shows."""

from urllib.parse import quote

import matplotlib as mpl
from solutions import SOFTSIGN, TANH
from visit import File, Visit

MOONS = "dataset=moons&size=100&epochs=5"


def test_after_a_reload_that_was_not_calm_no_code_runs_and_nothing_is_lost(tmp_path):
    mark = tmp_path / "ran"
    visit = Visit(MOONS).run(f"open({str(mark)!r}, 'w').close()\n{SOFTSIGN}").do("train")
    loss = visit.number("test-loss")
    mark.unlink()
    assert "was not run again" in visit.reload(calm=False).message
    assert (mark.exists(), visit.number("epoch")) == (False, 0)
    assert visit.reload().do("python.resume").number("test-loss") == loss


def test_a_links_code_is_shown_and_runs_only_at_run(tmp_path):
    mark = tmp_path / "ran"
    source = f"open({str(mark)!r}, 'w').close()\n{SOFTSIGN}"
    author = Visit(MOONS).run(source).do("step").do("set", "rate", "0.1").do("train")
    mark.unlink()
    reader = Visit(author.share())
    for visit in (reader, reader.do("python.resume"), reader.reload(), reader.do("train")):
        assert (mark.exists(), visit.starting_code) == (False, source)
    assert not reader.elements["code-given"]["hidden"]
    assert "has not been run" in reader.message
    assert reader.run(source, "given").number("test-loss") == author.number("test-loss")
    assert mark.exists()


def test_code_from_a_file_or_a_plain_link_is_only_shown():
    source = "raise SystemExit('<b>é & ü</b>')  # a+b=c"
    for visit in (Visit(f"code={quote(source)}"), Visit().do("upload", "", File(source, "a.py"))):
        assert (visit.lab.tab, visit.starting_code, visit.output) == ("python", source, "")
        assert Visit(visit.share()).starting_code == source
    assert (
        Visit(Visit("tab=python").do("draft", "", "print(1)").share()).starting_code == "print(1)"
    )
    assert "code=" not in Visit().do("tab", "python").share()


def test_undo_goes_back_through_programs_without_running_them():
    visit = Visit(MOONS).run(SOFTSIGN).do("train")
    first = visit.number("test-loss")
    second = visit.run(TANH).do("train").number("test-loss")
    assert visit.do("undo").do("undo").number("test-loss") == first != second
    assert visit.run("print(net.sizes)").number("test-loss") == first
    assert visit.run(SOFTSIGN).number("test-loss") == first


def test_the_run_is_in_scope_with_its_last_update():
    visit = Visit(MOONS).do("train").do("seek", "", "3").reload()
    checks = "update.network == net, update.seen == 3 * len(X), len(y), len(X_test)"
    assert visit.run(f"X *= 0\n{checks}").output.strip() == "(True, True, 70, 30)"
    assert visit.lab.problem.train.inputs.any()
    assert Visit().run("print(update)").output.strip() == "None"


def test_prints_figures_and_the_last_value_show_in_order_and_stay_text():
    source = (
        "import matplotlib.pyplot as plt\nplt.style.use('ggplot')\nprint('<img src=x>')\n"
        "plt.plot([1, 2])\nplt.show()\nprint('\\ud800')\nplt.bar([1], [2])"
    )
    visit = Visit().run(source)
    kinds = [block.kind for block in visit.lab.state.selection.output.blocks]
    assert kinds == ["text", "figure", "text", "figure"]
    assert "&lt;img src=x&gt;" in visit.text("code-result")
    assert mpl.rcParams["axes.facecolor"] == "white"


def test_a_flood_keeps_its_beginning_and_its_end():
    output = Visit().run("for i in range(100_000): print(i)").output
    assert (output[:4], output[-6:], len(output) < 13_000) == ("0\n1\n", "99999\n", True)
    assert "characters are left out" in output


def test_undo_never_runs_code(tmp_path):
    mark = tmp_path / "ran"
    visit = (
        Visit(MOONS).run(f"open({str(mark)!r}, 'w').close()\n{SOFTSIGN}").do("train").do("reseed")
    )
    mark.unlink()
    visit.reload(calm=False).run("print(1)").do("undo").reload().do("undo")
    assert (mark.exists(), bool(visit.lab.state.waiting)) == (False, True)


def test_a_shared_draft_of_an_exercise_can_be_checked():
    author = (
        Visit().do("python.page", "", "adam").do("draft", "", "def step(g, m, r): return r * g")
    )
    assert Visit(author.share()).elements["check-code"]["data-arg"] == "adam"


def test_undo_brings_back_the_file_before_and_a_notebook_is_refused_as_one():
    visit = Visit().do("upload", "", File("a = 1", "a.py")).do("upload", "", File("b", "b.py"))
    assert visit.do("undo").starting_code == "a = 1"
    assert "notebook" in visit.do("upload", "", File("{}", "a.ipynb")).message
