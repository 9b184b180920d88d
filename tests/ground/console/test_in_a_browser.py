"""From a frame in a real daemon's inbox, through Chromium, to a real webhook."""

import os
import shutil
from types import SimpleNamespace

import pytest
from axe_playwright_python.sync_playwright import Axe
from click.testing import CliRunner
from playwright.sync_api import expect, sync_playwright

from emberwatch_flightsw.cli.main import main

from ...imagery import ground, write_raster
from ...services import until
from ..station.sightings import Message

CHROMIUM = shutil.which("chromium")
PASSWORD = "correct horse battery"
pytestmark = pytest.mark.skipif(not (CHROMIUM or os.environ.get("CI")), reason="absent: chromium")
expect.set_options(timeout=30_000)


def type_with_tabs(page, text):
    for key in text:
        page.keyboard.press({"\t": "Tab", "\n": "Enter"}.get(key, key))


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def new_page(chromium):
    """Afterwards, no page may have had an error, or have asked any host but the one that it was given."""
    contexts, strays = [], []

    def new_page(base):
        contexts.append(context := chromium.new_context(base_url=base))
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        context.on(
            "request", lambda sent: sent.url.startswith((f"{base}/", "data:")) or strays.append(sent.url)
        )
        context.on("weberror", lambda error: strays.append(error.error))
        context.on("console", lambda line: "Content Security" in line.text and strays.append(line.text))
        return context.new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert not strays


@pytest.fixture
def shift(site, webhook, new_page):
    def shift(settings=""):
        hook = f'[[webhook]]\nname = "county"\nurl = "{webhook.url}"'
        station = site.station("--http", 0, settings=f"{settings}\n{hook}")
        site.daemon("--link", station.link)

        def sign_in(name):
            given = ["account", "add", name, "--role", "operator", "--state", str(site.ground)]
            assert CliRunner().invoke(main, given, PASSWORD).exit_code == 0
            page = new_page(station.http)
            page.goto("/review")
            expect(page.get_by_label("Name")).to_be_focused()
            type_with_tabs(page, f"{name}\t{PASSWORD}\n")
            expect(page.get_by_role("heading", name="Review queue")).to_be_visible()
            return page

        def doubtful_frame(*fires):
            """With band 2 dead, its fires are for review."""
            counts = ground((200, 200), fires)
            counts[1] = 0
            write_raster(site.folder / "frame.tif", counts).rename(site.inbox / "frame.tif")

        def heard(many):
            until(lambda: len(webhook.bodies) >= many)
            return [(message.msgType, message.certainty) for message in map(Message, webhook.bodies)]

        return SimpleNamespace(station=station, sign_in=sign_in, doubtful_frame=doubtful_frame, heard=heard)

    return shift


@pytest.mark.verifies("GND-6")
def test_by_keyboard_alone_more_imagery_then_confirm_then_reject_and_undo(shift, webhook):
    shift = shift()
    page = shift.sign_in("ana")
    shift.doubtful_frame((40, 40), (150, 150))
    cases = page.locator(".case")
    expect(cases.locator("img")).to_have_count(2)
    expect(cases.first).to_contain_text("Goes out as Possible in 14:")
    first, second = (case.get_attribute("id") for case in cases.all())

    page.keyboard.type("jm")
    large = cases.first.locator(".large img")
    expect(large).to_have_js_property("naturalWidth", 258)
    assert not webhook.bodies

    page.keyboard.press("c")
    assert shift.heard(1) == [("Alert", "Observed")]
    assert (Message(webhook.bodies[0]).incidents, Message(webhook.bodies[0]).status) == (first, "Actual")

    expect(page.locator(f"#{second}")).to_be_focused()
    page.keyboard.type("r1\n")
    expect(page.get_by_text("Nothing waits")).to_be_visible()
    page.keyboard.press("u")
    expect(page.locator(f"#{second}")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("region", name="Decisions")).to_contain_text("Roof or glint")
    assert len(webhook.bodies) == 1


@pytest.mark.verifies("GND-6")
def test_an_undecided_alert_times_out_and_rejecting_it_then_cancels_it(shift, webhook):
    shift = shift("hold_minutes = 0.05")
    page = shift.sign_in("ana")
    shift.doubtful_frame((40, 40))
    expect(page.locator(".case")).to_contain_text("Issued as Possible")
    assert shift.heard(1) == [("Alert", "Possible")]
    type_with_tabs(page, "jr5\ta <b>greenhouse</b>\n")
    assert shift.heard(2)[1][0] == "Cancel"
    assert Message(webhook.bodies[1]).note.endswith("Other: a <b>greenhouse</b>")


@pytest.mark.verifies("GND-6")
def test_an_operator_is_told_of_another_s_decision_and_no_key_falls_on_the_next_fire(shift):
    shift = shift()
    ana, ben, cai = map(shift.sign_in, ("ana", "ben", "cai"))
    shift.doubtful_frame((40, 40), (150, 150))
    for page in (ana, ben, cai):
        expect(page.locator(".case")).to_have_count(2)
        page.keyboard.press("j")
    ben.keyboard.press("r")
    ana.keyboard.press("c")
    shift.heard(1)
    ben.keyboard.type("1\n")
    expect(ben.get_by_role("dialog")).to_contain_text("ana has already confirmed")
    ben.keyboard.press("Enter")
    expect(cai.get_by_role("status")).to_contain_text("no longer here")
    cai.keyboard.press("c")
    cai.goto("/log")
    expect(cai.locator("tbody tr")).to_have_count(1)


@pytest.mark.verifies("GND-14")
def test_the_map_is_live_and_shareable_and_every_page_passes_axe(shift):
    shift = shift('[console]\nsatellites = ["Absent-1"]')
    page = shift.sign_in("ana")
    page.goto("/?at=44.22,-121.71,12")
    expect(page.locator("#total")).to_have_text("0 incidents in view")
    shift.doubtful_frame((40, 40), (150, 150))
    expect(page.locator(".pin .review")).to_have_count(2)
    expect(page.locator(".leaflet-tile-loaded").first).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("Absent-1 has not been heard")
    page.get_by_label("For review").uncheck()
    page.get_by_role("button", name="Copy link").click()
    page.goto(page.evaluate("navigator.clipboard.readText()"))
    expect(page.locator("#total")).to_have_text("0 incidents in view")
    page.get_by_label("For review").check()
    page.locator(".pin").first.click()
    page.get_by_role("button", name="Copy UTM").click()
    assert page.evaluate("navigator.clipboard.readText()") == "10 north 601215 E 4898785 N"
    page.get_by_role("button", name="Confirm").click()
    expect(page.get_by_role("region", name="Messages")).to_contain_text("county: delivered")
    page.get_by_text("Mark this as a known hot place").click()
    page.get_by_label("What it is", exact=True).fill("kiln")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("kiln is marked")

    paths = page.url, "/", "/review", "/satellites", "/places", "/log", "/docs", "/login"
    for scheme, width in (("light", 1280), ("dark", 360)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 740})
        for path in paths:
            page.goto(path)
            expect(page.locator("#list a" if path == "/" else "#alarms p, .narrow").first).to_be_visible()
            found = Axe().run(page).response["violations"]
            assert not [(path, one) for one in found if one["impact"] in ("serious", "critical")]
            assert page.evaluate("document.documentElement.scrollWidth") <= width, path

    page.goto("/review")
    shift.station.cut_power()
    expect(page.get_by_role("alert")).to_contain_text("This page is out of date")


@pytest.mark.verifies("GND-1")
def test_the_live_demonstration_prints_a_link_that_signs_in_once(site, new_page):
    demo = site.start("demo", "--live", TMPDIR=str(site.inbox))
    link = until(lambda: [word for word in demo.log.read_text().split() if "code=" in word])[0]
    first, second = (new_page(link.split("/login")[0]) for _ in range(2))
    first.goto(link)
    expect(first.locator("#list a").first).to_contain_text("Exercise")
    second.goto(link)
    expect(second.get_by_role("alert")).to_contain_text("has been used")
    assert demo.stop() == 0
    assert not list(site.inbox.iterdir())
