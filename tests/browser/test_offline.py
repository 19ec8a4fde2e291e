"""After one visit, and across a redeploy."""

import shutil

import pytest
from driver import Driver
from serving import Site

UNTIL_SAVED = """async app => {
    const scope = new URL(".", location).href;
    for (;;) {
        const page = await caches.match(`${scope}${app}/index.html`);
        const {installing, waiting, active} = await navigator.serviceWorker.getRegistration() ?? {};
        const settled = !installing && !waiting && active?.state === "activated";
        if (page && settled && active.scriptURL.startsWith(scope)) return;
        await new Promise(requestAnimationFrame);
    }
}"""


def app_of(folder):
    return next((folder / "app").iterdir())


def wait_until_saved(lab, folder):
    lab.page.evaluate(UNTIL_SAVED, f"app/{app_of(folder).name}")


def redeploy(folder):
    """A new version of the app on the same runtime; the old one's files are gone."""
    old = app_of(folder)
    old.rename(old.with_name("f" * len(old.name)))
    for name in ("index.html", "offline.js"):
        text = (folder / name).read_text("utf-8").replace(old.name, "f" * len(old.name))
        (folder / name).write_text(text.replace("<title>", "<title>New "), "utf-8")


@pytest.fixture
def visit(browser, built, tmp_path):
    shutil.copytree(built, tmp_path, dirs_exist_ok=True)
    with Site(tmp_path) as site, browser.new_context() as context:
        site.headers["Cache-Control"] = "no-store"  # so that the browser's own cache is no help
        lab = Driver(context, site).open("speed=max")
        wait_until_saved(lab, tmp_path)
        yield lab
        assert lab.complaints == []


def go_offline_and_reload(lab):
    lab.site.faults["*"] = "unreachable"
    lab.page.reload()
    return lab.wait()


def test_the_page_and_its_datasets_work_with_no_network(visit):
    lab = go_offline_and_reload(visit)
    assert lab.click("set-dataset-wine").train().number("test-score") > 0.9
    assert lab.click("set-dataset-mnist").number("rows") == 12_000


def test_a_redeploy_is_picked_up_whole_and_only_at_the_next_visit(visit, tmp_path):
    lab = visit.click("step")
    redeploy(tmp_path)
    lab.site.requests.clear()
    other = Driver(lab.page.context, lab.site).open("")
    assert other.page.title().startswith("New")
    wait_until_saved(other, tmp_path)
    assert not [path for path in lab.site.requests if "/runtime/" in path]
    assert (lab.page.title(), lab.number("epoch")) == ("Perceptron Lab", 1)
    assert lab.click("set-dataset-wine").number("rows") == 178  # from its own, older, files
    assert go_offline_and_reload(lab).page.title().startswith("New")


def test_two_copies_on_one_origin_keep_apart(visit, built, tmp_path):
    redeploy(shutil.copytree(built, tmp_path / "second"))
    second = Driver(visit.page.context, visit.site)
    second.page.goto(visit.site.url + "second/")
    wait_until_saved(second.wait(), tmp_path / "second")
    assert go_offline_and_reload(second).page.title().startswith("New")
    assert go_offline_and_reload(visit).page.title() == "Perceptron Lab"
