"""What every feature must keep to."""

import re
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest
from tours import tour

from nn.lab import features
from nn.lab.features import ALWAYS_THERE, Features, handlers_of
from nn.lab.features.tabs import feature_of
from nn.lab.settings.tab_catalog import TABS
from nn.lab.ui.screen import Screen
from nn.site import page

TEMPLATE = page.index("app", "runtime", Path("runtime")).decode()


@pytest.fixture(scope="module")
def toured():
    """The elements that views wrote to, and all the markup that there was."""
    written, markup = set(), [TEMPLATE]
    for visit in tour():
        written |= set(visit.elements)
        markup += [each.get("innerHTML", "") for each in visit.elements.values()]
    return written, "".join(markup)


def test_views_write_only_to_elements_that_the_page_has(toured):
    written, markup = toured
    assert written - set(re.findall(r' id="([^"]+)"', markup)) == set()


def test_no_two_elements_have_one_id():
    ids = Counter(re.findall(r' id="([^"]+)"', TEMPLATE.partition("<body")[2]))
    assert [name for name, times in ids.items() if times > 1] == []


def test_the_page_names_only_actions_that_exist(toured):
    kinds = "click|change|input|focus|arrows|keys|file|pointer|drop"
    named = set(re.findall(rf'data-(?:{kinds})="([^"]+)"', toured[1]))
    known = set(handlers_of(*ALWAYS_THERE)) | {"undo", "redo", "cancel", "draft", "remembered"}
    known |= {f"{tab}.{name}" for tab in TABS for name in handlers_of(feature_of(tab))}
    assert named - known == set()
    assert len(named) > 40


def test_no_two_features_have_one_action():
    with pytest.raises(ValueError, match="two features have an action named step"):
        handlers_of(*ALWAYS_THERE, SimpleNamespace(on_step=print))


def test_views_change_nothing_so_their_order_does_not_matter():
    for visit in tour():
        lab, said = visit.lab, []
        before = lab.state, lab.run.now, list(lab.run.changes)
        for order in (ALWAYS_THERE, ALWAYS_THERE[::-1]):
            screen = Screen()
            Features(order).show(lab, screen)
            screen.flush()
            said.append(screen.shown)
        assert said[0] == said[1]
        assert (visit.lab.state, lab.run.now, lab.run.changes) == before


def test_every_feature_and_tab_in_the_folder_is_on_the_page():
    folder = Path(features.__file__).parent
    with_views = {p.stem for p in folder.glob("[!_]*.py") if "\ndef show(" in p.read_text("utf-8")}
    assert with_views <= {feature.__name__.rpartition(".")[2] for feature in ALWAYS_THERE}
    assert {path.parent.name for path in folder.glob("tabs/*/panel.html")} == set(TABS)
