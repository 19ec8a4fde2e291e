"""Fuzzes one of the three readers for two minutes, within 2 GB. Needs `pip install atheris`.

python -m scripts.fuzz link|model|table [libFuzzer options]
"""

import contextlib
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris
import numpy as np

with atheris.instrument_imports(include=["nn"]):
    import nn
    from nn.data import guess_plan, prepare
    from nn.lab.addresses import shared_link
    from nn.lab.course import steps_of
    from nn.lab.engine import uploads
    from nn.lab.engine.jobs import RefusalError
    from nn.lab.engine.table_defaults import table_source
    from nn.lab.settings.declarations import DATA, LIVE, MODEL
    from nn.lab.settings.lesson_catalog import LESSONS
    from scripts.headless import opened_at


def link(data: bytes) -> None:
    text = data.decode(errors="replace")
    if "mnist" not in text.lower():  # its file is the built site's
        first = opened_at(text, replay=False).lab
        second = opened_at(shared_link(first, {}), replay=False).lab
        assert second.run.changes == first.run.changes
        assert second.settings.part(DATA, MODEL, LIVE) == first.settings.part(DATA, MODEL, LIVE)


def model(data: bytes) -> None:
    with contextlib.suppress(nn.ModelError, RefusalError):
        opened = nn.Model.from_json(data)
        opened.for_rows([[None] * len(opened.preparation.features)])
        uploads.choices_for(opened, uploads.rowless_source("", opened.preparation))


def table(data: bytes) -> None:
    SCRATCH.write_bytes(data)
    with contextlib.suppress(nn.TableError):
        read = nn.read_table(SCRATCH)
        dataset = guess_plan(read).dataset(read)
        table_source("", dataset)
        assert np.isfinite(prepare(dataset).train.inputs).all()


SEEDS = {
    link: [
        *(step.link for lesson in LESSONS for step in steps_of(lesson)),
        "dataset=drawn&points=1:1:A,2:-2:C&changes=0~w1.1.2~3,2:1~rate~0.1&at=4&task=a&hide=data",
        "assignment=A&goal=90&most_epochs=5&question=Why&hide=model,weights&tab=steps",
    ],
    model: [(Path(__file__).parents[1] / "tests/fixtures/model-version-1.json").read_text("utf-8")],
    table: [
        'Title\n\nid,a,b,kind\n1,1.5,"x, y",yes\n2,NA,z,no\n3,(2),z,Yes\nTotal,1,,\n',
        "a;b;c\n1,5;1.200;0\n2;3;1\n",
        "# a b c\n1 2.5 0\n2 ? 1\n",
        "@relation r\n@attribute a real\n@attribute k {p,q}\n@data\n1,'p'\n2,q\n",
    ],
}

if __name__ == "__main__":
    target = next(each for each in SEEDS if each.__name__ == sys.argv[1])
    with TemporaryDirectory() as folder:
        SCRATCH, corpus = Path(folder) / "table", Path(folder) / "corpus"
        corpus.mkdir()
        for number, seed in enumerate(SEEDS[target]):
            (corpus / str(number)).write_text(seed, "utf-8")
        limits = ["-max_total_time=120", "-rss_limit_mb=2000", "-timeout=10", "-max_len=4096"]
        atheris.Setup([sys.argv[0], str(corpus), *limits, *sys.argv[2:]], target)
        atheris.Fuzz()
