"""A visit that brings every view's every part on screen."""

import samples
from visit import File, Visit

from nn.lab.settings.tab_catalog import TABS


def tour():
    visit = Visit("epochs=2&model=perceptron&solved=1&task=Hi", ["plot-network", "plot-data"])
    yield visit.do("train").do("share")
    for link in ("dataset=drawn&layers=20,2&epochs=2", "dataset=digits&at=1", "lesson=backprop"):
        yield visit.open(link).do("pick", "", "2.0")
    visit.open("epochs=2").use_table(samples.as_csv()).do("target", "", "1").do("train")
    visit.do("compare.pin").do("compare.sweep", "seed").do(
        "predict.batch", "", File(samples.as_csv())
    )
    for tab in TABS:
        yield visit.do("tab", tab)
    yield visit.run("import matplotlib.pyplot as plt\nprint(1)\nplt.plot([1])\nplt.show()\n1 / 0")
    visit.open("dataset=cancer&at=1").do("compare.pin").do("point", "plot-data", (200, 200))
    yield visit.do("tab", "evaluate").do("evaluate.folds")
    yield visit.do("tab", "signals").do("signals.view", "", "landscape")
    yield visit.do("signals.slice", "", "weights").do("undo")
    visit.open("assignment=A&goal=90&question=Why&epochs=2").do("name", "", "A").do("train")
    yield visit.do("hand_in")
    handed = File(visit.elements["hand-in-link"]["value"] + "\n#handin=x")
    yield visit.do("mark").do("marking.paste", "", handed).do("marking.open", "1")
    yield visit.open("lesson=xor").do("set", "rate", "0.3")
