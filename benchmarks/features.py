"""Every other feature, through the page and through Python, at one size and at ten times that."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import openpyxl
from playwright.sync_api import Page

import nn
from benchmarks.harness import PEERS, Bench, click, enter, follow, rest, table, timed
from nn.data import bundled, guess_plan, prepare
from nn.data.handwriting import digit_image
from nn.site.runtime import runtime
from scripts.headless import opened_at, perform

_DIGITS_WIDE = {"narrow": 3, "wide": 100}  # columns of single digits


def heap(page: Page) -> float:
    """The worker's WebAssembly memory in MB. It never shrinks, so it is also the peak."""
    return float(page.workers[-1].evaluate("pyodide._module.HEAP8.length")) / 1e6


def _seconds(work: Callable[..., object], *arguments: object) -> str:
    start = time.perf_counter()
    work(*arguments)
    return f"{time.perf_counter() - start:.3f} s"


def _file(kind: str, rows: int) -> Path:
    path = PEERS / f"{kind}-{rows}.{'xlsx' if kind == 'workbook' else 'csv'}"
    if path.exists():
        return path
    random = np.random.default_rng(rows)
    if kind == "pixels":
        data = bundled.mnist(runtime() / "extras/mnist.npz")
        cells = np.column_stack([data.targets, data.features]).astype(np.uint8)
        np.savetxt(path, cells[random.integers(len(data), size=rows)], "%d", ",")
        return path
    if kind in _DIGITS_WIDE:
        cells = random.integers(10, size=(rows, _DIGITS_WIDE[kind]), dtype=np.uint8)
        cells[:, -1] %= 2
        text = np.full((rows, 2 * cells.shape[1]), ord(","), np.uint8)
        text[:, ::2], text[:, -1] = cells + ord("0"), ord("\n")
        names = [*(f"c{index}" for index in range(cells.shape[1] - 1)), "label\n"]
        path.write_bytes(",".join(names).encode() + text.tobytes())
        return path
    numbers, words = (
        random.normal(size=(rows, 10)).round(4),
        random.choice(["a", "b", "NA"], (rows, 3)),
    )
    lines = [
        [*"abcdefghijkl", "label"],
        *(n + w for n, w in zip(numbers.tolist(), words.tolist(), strict=True)),
    ]
    if kind == "workbook":
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        for line in lines:
            sheet.append(line)
        book.save(path)
    else:
        path.write_text("".join(",".join(map(str, line)) + "\n" for line in lines))
    return path


def _open_natively(path: Path) -> None:
    read = nn.read_table(path)
    prepare(guess_plan(read).dataset(read))


def _tables(bench: Bench) -> Iterator[list[str]]:
    sizes = {
        "pixels": (1000, 10_000, 60_000),
        "mixed": (20_000, 200_000),
        "workbook": (1000, 10_000),
        "narrow": (16_000_000,),
        "wide": (480_000,),
    }
    for kind, counts in sizes.items():
        for rows in counts:
            path = _file(kind, rows)
            with bench.tab("") as page:
                start = time.perf_counter()
                page.set_input_files("#upload", path)
                rest(page)
                shown = f"{time.perf_counter() - start:.2f} s, {heap(page):.0f} MB"
                assert "Predicting" in page.inner_text("#message")
                start = time.perf_counter()
                page.reload()
                rest(page)
                reloaded = f"{time.perf_counter() - start:.2f} s"
                assert "Predicting" in page.inner_text("#message")
            name = f"Open {rows:,} rows of {({'pixels': 785} | _DIGITS_WIDE).get(kind, 13)} columns"
            yield [f"{name} ({path.suffix})", shown, reloaded, _seconds(_open_natively, path)]


def _runs(page: Page) -> Iterator[list[str]]:
    for epochs in (1000, 10_000):
        link = f"dataset=moons&epochs={epochs}&at={epochs}"
        took = follow(page, link)
        yield [
            f"Replay a link to epoch {epochs:,}",
            f"{took / 1000:.2f} s",
            _seconds(opened_at, link),
        ]
        took = timed(page, enter("timeline", epochs // 2 + 15, "input"))
        yield [f"Rewind within {epochs:,} epochs", f"{took:.0f} ms", ""]
    yield ["Undo that rewind, to epoch 10,000", f"{timed(page, click('undo')):.0f} ms", ""]
    page.click("#tab-compare")
    for epochs in (10, 100):
        follow(page, f"dataset=moons&epochs={epochs}")
        status = "document.getElementById('trial-status').textContent"
        took = timed(page, click("trial-seed"), f"{status}.match(/Finished.* {epochs} epochs/)")
        session = opened_at(f"dataset=moons&epochs={epochs}")
        yield [
            f"20 seeds of {epochs} epochs",
            f"{took / 1000:.2f} s",
            _seconds(perform, session, "compare.sweep", "seed"),
        ]
    for dataset in ("moons", "digits"):
        follow(page, f"dataset={dataset}&at=1&tab=evaluate")
        session = opened_at(f"dataset={dataset}&at=1")
        took, native = (
            timed(page, click("cross-validate")),
            _seconds(perform, session, "evaluate.folds"),
        )
        yield [f"Cross-validate on {dataset}", f"{took / 1000:.2f} s", native]
    for lesson in ("perceptron", "vanishing"):
        took = follow(page, f"lesson={lesson}")
        yield [
            f"Open the lesson “{lesson}”",
            f"{took:.0f} ms",
            _seconds(opened_at, f"lesson={lesson}"),
        ]
    follow(page, "tab=network")
    for layers in ("26,26,26,26,26,26", "256,256,256,256,256,256"):
        drawn = follow(page, f"dataset=moons&layers={layers}")
        stepped = timed(page, click("step"))
        native = _seconds(opened_at, f"dataset=moons&layers={layers}&at=1")
        yield [
            f"Six layers of {layers[:3].strip(',')}: draw; one epoch",
            f"{drawn:.0f} ms; {stepped:.0f} ms",
            native,
        ]
    follow(page, "dataset=mnist&at=1")
    for name in ("steps", "evaluate"):
        yield [
            f"Open {page.inner_text(f'#tab-{name}')} on MNIST",
            f"{timed(page, click(f'tab-{name}')):.0f} ms",
            "",
        ]
    timed(page, click("set-dataset-iris"))
    yield ["Undo, from Iris back to MNIST", f"{timed(page, click('undo')):.0f} ms", ""]
    yield ["Save the MNIST model", f"{timed(page, click('save-model')):.0f} ms", ""]
    for points in (30, 300):
        stroke = [(40 + 80 * (index % 2), 20 + 120 * index / points) for index in range(points)]
        timed(page, click("pad-clear"))
        took = timed(page, _STROKE % [list(point) for point in stroke])
        yield [
            f"Read a stroke of {points} points",
            f"{took:.0f} ms",
            _seconds(digit_image, [stroke], 28),
        ]


_STROKE = """const pad = document.getElementById("pad"), box = pad.getBoundingClientRect();
pad.parentNode.setPointerCapture = () => {};
%r.forEach(([x, y], index, all) => pad.dispatchEvent(new PointerEvent(
    "pointer" + (index ? index + 1 < all.length ? "move" : "up" : "down"),
    {bubbles: true, isPrimary: true, clientX: box.left + x, clientY: box.top + y})))"""


def run(bench: Bench) -> None:
    table("Tables", ["", "Page, and its peak memory", "A reload", "Native Python"], _tables(bench))
    with bench.tab("") as page:
        table("Other features", ["", "Page", "Native Python"], _runs(page))
