import io
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.image import imread
from visit import Visit

import nn
from nn import plots
from nn.data import Dataset, generated, prepare
from nn.lab.settings.catalog import SOURCES
from nn.plots.layout import lay_out
from nn.plots.thumbnail import Thumbnail

SHEET = plots.Sheet(400, 400, 1, titled=False)
A_ON_TOP = prepare(generated.drawn([(1, 1, 0), (1, -1, 1)]), 1, scaling="none")
SPLITS_THEM = nn.Network([nn.Layer([[0, -5]], [0], nn.sigmoid)])


def where(pixels, colour):
    """The rows and columns of the pixels of this colour."""
    return np.nonzero(np.abs(pixels[..., :3] / 255 - to_rgb(colour)).max(axis=2) < 0.02)


def is_orange(pixel):
    return int(pixel[0]) > int(pixel[2])


def test_up_is_up_in_plots_thumbnails_tiles_and_exports():
    plot, file = plots.DataPlot(SHEET).show(A_ON_TOP, SPLITS_THEM), io.BytesIO()
    plot.save(file, "png")
    file.seek(0)
    thumbnail = Thumbnail(SHEET).show(A_ON_TOP, (0, 1), 9)
    for pixels in (plot.pixels(), imread(file) * 255, thumbnail.pixels()):
        a, b = (where(pixels, colour)[0].mean() for colour in plots.LIGHT.classes[:2])
        assert a < b
    assert is_orange(plot.pixels()[40, 100])
    diagram = plots.NetworkPlot(SHEET).show(A_ON_TOP, SPLITS_THEM)
    x, y = map(int, diagram.layout.neurons[1, 0])
    assert [is_orange(diagram.pixels()[y + dy, x]) for dy in (-15, 15)] == [True, False]


def test_a_vertical_line_agrees_with_the_predictions():
    net = nn.Network([nn.Layer([[1, 0]], [-0.5], nn.step)])
    plot = plots.DataPlot(SHEET).show(prepare(generated.xor(), scaling="none"), net)
    for y in (20, 130, 360):
        for x in (50, 205, 225, 380):
            assert is_orange(plot.pixels()[y, x]) == (net(plot.to_data(x, y))[0] == 0)


def test_a_reused_plot_draws_as_a_new_one_does():
    reused = plots.DataPlot(SHEET)
    for key in [*(name for name, source in SOURCES.items() if not source.pictures), "xor"]:
        e = Visit(f"dataset={key}").lab
        arguments = e.problem, e.run.now.network
        expected = plots.DataPlot(SHEET).show(*arguments).pixels()
        np.testing.assert_array_equal(reused.show(*arguments).pixels(), expected, key)


def test_hidden_space_shades_by_the_real_prediction():
    visit = Visit("dataset=xor&layers=5").do("train")
    plot = plots.HiddenPlot(SHEET).show(visit.lab.problem, visit.network, hard=True)
    lines, pixels = plot.lines("points", 2), plot.pixels()
    assert lines[0].get_xdata().max() < lines[1].get_xdata().min()  # XOR, divided by a line
    assert [is_orange(pixels[15, x]) for x in (45, 385)] == [True, False]


@pytest.mark.parametrize("size", [(340, 380), (560, 430), (1100, 700)])
@pytest.mark.parametrize("sizes", [(1, 1), (2, 8, 1), (7, *[256] * 6, 4), (784, 128, 10)])
def test_tiles_fit_and_never_overlap(size, sizes):
    layout = lay_out(sizes, *size, (50, 30), (1, sizes[1] - 1))
    centres = np.array(list(layout.neurons.values()))
    gaps = np.abs(centres[:, None] - centres).max(axis=2) + np.eye(len(centres)) * 1000
    assert gaps.min() > layout.tile >= 16
    assert (centres + layout.tile / 2 <= size).all()
    assert (1, sizes[1] - 1) in layout.neurons
    for column, count in enumerate(sizes):
        assert len(layout.shown[column]) + layout.more.get(column, (0,))[0] == count


def test_control_characters_leave_an_svg_valid():
    problem = prepare(Dataset.labelled([[0, 0], [1, 1]], ["a\x01", "b\x1b"], ["p\x0b", "q"]), 1)
    for kind in (plots.DataPlot, plots.NetworkPlot):
        file = io.BytesIO()
        kind().show(problem, SPLITS_THEM).save(file, "svg")
        assert "p\ufffd" in set(ElementTree.fromstring(file.getvalue()).itertext())


def test_users_words_stay_text_in_an_svg():
    names, labels = ["$x_1$", "<b>"], ["$\\oops{$", "_low"]
    problem = prepare(Dataset.labelled([[0, 0], [1, 1]], labels, names), 1)
    file = io.BytesIO()
    plots.DataPlot().show(problem, SPLITS_THEM).save(file, "svg")
    assert {*names, *labels} <= set(ElementTree.fromstring(file.getvalue()).itertext())


@pytest.mark.parametrize("top", [1.5e24, 0.0025, 1])
def test_no_tick_label_is_cut_off(top):
    curve = plots.Curve("test", [0, 125_000], [-top, top])
    plot = plots.HistoryPlot(plots.Sheet(400, 300, 1, titled=False)).show([curve])
    assert (plot.pixels()[:, [0, -1]] == 255).all()


def test_a_wide_networks_boundary_is_where_its_answer_changes_once_it_rests():
    visit = Visit("dataset=spiral3&layers=128,128&epochs=12", ["plot-data"]).do("train")
    problem, network = visit.lab.problem, visit.network

    def doubt(plot):
        """The largest gap between the two best answers, along the drawn boundaries."""
        points = np.vstack([path.vertices for path in plot._edges.get_paths()])
        chances = np.sort(network(problem.inputs_for(points)), axis=1)
        return np.percentile(chances[:, -1] - chances[:, -2], 99)

    at_rest = visit.lab.canvases.plot("plot-data", plots.DataPlot)
    assert doubt(at_rest) < doubt(plots.DataPlot(SHEET).show(problem, network, quick=True)) / 3
