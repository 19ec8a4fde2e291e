"""After one visit, and across a redeploy."""

import shutil

import pytest
import samples
from deploying import app_of, is_saved, redeploy
from driver import Driver
from engines import UNTIL
from playwright.sync_api import expect
from serving import Site

# As a page does that is still loading. It keeps the old service worker from making way.
UPDATE_WHILE_FETCHING = """async file => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration.update();
    for (let afterwards = 40; registration.installing || afterwards--; )
        await (await fetch(file)).text();
}"""


def wait_until_saved(lab, folder):
    lab.page.evaluate(UNTIL, is_saved(folder))


def saved_paths(lab):
    return lab.page.evaluate(
        """async () => {
            const name = (await caches.keys()).find(name => name.includes(location.origin));
            return (await (await caches.open(name)).keys()).map(({url}) => url);
        }"""
    )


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


def test_all_that_the_page_offers_works_with_no_network(visit, tmp_path):
    offered = [path for path in tmp_path.glob("*/**/*") if path.is_file()]
    saved = {url.removeprefix(visit.site.url) for url in saved_paths(visit)}
    assert {path.relative_to(tmp_path).as_posix() for path in offered} <= saved
    lab = go_offline_and_reload(visit)
    assert lab.pick("wine").train().number("test-score") > 0.9
    assert lab.pick("mnist").number("rows") == 12_000
    lab.click("paste")
    lab["pasted"].fill(samples.as_csv())
    lab.page.get_by_role("button", name="Use this table").click()
    assert lab.wait().select("target", "5").train().number("rows") == 90
    lab["help-button"].click()
    with lab.page.context.expect_page() as opened:
        lab.page.get_by_role("link", name="Credits and licences").click()
    expect(opened.value.locator("body")).to_contain_text("Damien P. George")


def test_the_saved_page_stands_in_for_a_host_in_trouble(browser, built):
    # Secure like localhost, but to the service worker a host like any other.
    with Site(built, "school.localhost") as site, browser.new_context() as context:
        site.headers["Cache-Control"] = "no-store"
        lab = Driver(context, site).open("")
        wait_until_saved(lab, built)
        site.faults[""] = "forbidden"  # which is shown, and costs nothing that is saved
        assert lab.page.reload().status == 403
        for fault in ("overloaded", "stalled", "cut short", "stalled halfway"):
            site.faults[""] = fault
            lab.page.reload()
            expect(lab["train"]).to_be_enabled()
        assert lab.wait().state == "ready"


def test_a_site_that_has_moved_is_followed(visit, built):
    with Site(built) as new_home:
        visit.site.faults["*"], visit.site.moved_to = "moved", new_home.url
        for _ in range(2):
            visit.page.goto(new_home.url + "blank.html")
            visit.page.goto(visit.site.url + "#dataset=iris")
            assert visit.page.url.startswith(new_home.url)
        assert visit.wait().number("rows") == 150
        visit.page.close()
    visit.complaints.clear()  # the new home is another origin


def test_another_app_at_the_same_address_is_left_alone(visit, tmp_path):
    page, site = visit.page, visit.site
    visit.open_blank()
    page.set_content(f'<form method="post" action="{site.url}"><button name="a" value="1">Go')
    page.get_by_role("button").click()
    expect(page.locator("body")).to_have_text("a=1")
    (tmp_path / "index.html").write_text('<link rel="icon" href="data:,">Another app')
    page.goto(site.url)
    expect(page.locator("body")).to_have_text("Another app")
    page.evaluate(UNTIL, "navigator.serviceWorker.getRegistration().then(found => !found)")
    page.evaluate(UNTIL, "caches.keys().then(names => !names.length)")


def test_the_only_open_tab_keeps_its_files_through_a_redeploy(visit, tmp_path):
    old = app_of(tmp_path).name
    redeploy(tmp_path, runtime_too=True)
    visit.page.evaluate(UPDATE_WHILE_FETCHING, f"app/{old}/icon.svg")
    wait_until_saved(visit, tmp_path)
    assert visit.pick("wine").number("rows") == 178
    assert visit.use_table("t.csv", samples.as_csv()).number("rows") == 90
    visit.page.reload()
    assert visit.wait().page.title().startswith("New")
    gone = f"caches.match('app/{old}/nn.zip').then(found => !found)"  # once nothing needs them
    visit.page.evaluate(UNTIL, gone)


def test_without_a_service_worker_an_outdated_tab_asks_for_a_reload(browser, built, tmp_path):
    shutil.copytree(built, tmp_path, dirs_exist_ok=True)
    with Site(tmp_path) as site, browser.new_context(service_workers="block") as context:
        lab = Driver(context, site).open("")
        site.faults["cancer*"] = "unreachable"
        assert "Check the connection" in lab.pick("cancer").message
        redeploy(tmp_path)
        assert lab.pick("wine").number("rows") == 178
        redeploy(tmp_path, runtime_too=True)
        assert "Reload the page" in lab.use_table("t.csv", samples.as_csv()).message
        assert lab.number("rows") == 178


def test_a_redeploy_is_picked_up_whole_and_only_at_the_next_visit(visit, tmp_path):
    lab = visit.click("step")
    redeploy(tmp_path)
    lab.site.requests.clear()
    other = Driver(lab.page.context, lab.site).open("")
    assert other.page.title().startswith("New")
    wait_until_saved(other, tmp_path)
    assert not [path for path in lab.site.requests if "/runtime/" in path]
    assert (lab.page.title(), lab.number("epoch")) == ("Perceptron Lab", 1)
    assert lab.pick("wine").number("rows") == 178  # from its own, older, files
    assert go_offline_and_reload(lab).page.title().startswith("New")


def test_two_copies_on_one_origin_keep_apart(visit, built, tmp_path):
    redeploy(shutil.copytree(built, tmp_path / "second"))
    second = Driver(visit.page.context, visit.site)
    second.page.goto(visit.site.url + "second/")
    wait_until_saved(second.wait(), tmp_path / "second")
    assert go_offline_and_reload(second).page.title().startswith("New")
    assert go_offline_and_reload(visit).page.title() == "Perceptron Lab"
