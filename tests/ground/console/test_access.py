import csv
import re

import pytest
from click.testing import CliRunner
from fastapi.testclient import TestClient

from emberwatch_flightsw.cli.main import main
from emberwatch_ground.console.app import web_app

from ..station.sightings import fire, messages, said, send

pytestmark = pytest.mark.verifies("GND-13")
PASSWORD = "correct horse battery"
CONFIRM = "/api/incidents/EW-000001/decisions"


@pytest.fixture
def account(store):
    def account(*arguments, password=PASSWORD):
        return CliRunner().invoke(
            main, ["account", *arguments, "--state", str(store.folder)], f"{password}\n"
        )

    return account


@pytest.fixture
def browser(store, account):
    send(store, fire(tier="review"))
    assert account("add", "José", "--role", "operator").exit_code == 0
    return TestClient(web_app(store), follow_redirects=False)


def sign_in(browser, name="josé", password=PASSWORD, **more):
    return browser.post("/login", data={"name": name, "password": password} | more)


def csrf(browser):
    return {"X-CSRF-Token": re.search(r'csrf-token" content="(\w+)', browser.get("/").text)[1]}


def routes(browser):
    for path, methods in browser.app.openapi()["paths"].items():
        for method in methods:
            yield method, re.sub(r"\{\w+}", "1", path)


def test_without_a_login_pages_lead_to_the_form_and_all_else_is_401(browser):
    assert browser.get("/").headers["Location"] == "/login"
    for path in ("/review", "/satellites", "/places", "/log", "/docs", "/incidents/EW-000001"):
        assert browser.get(path).headers["Location"].startswith("/login?next=")
    others = [("get", path) for path in ("/api/", "/api/openapi.json", "/tiles/0/0/0.png")]
    assert {browser.request(*route, json={}).status_code for route in (*routes(browser), *others)} == {401}


def test_there_is_no_default_account_and_no_secret_is_stored(store, account):
    assert "Nobody has an account" in TestClient(web_app(store)).get("/").text
    assert account("add", "ana", password="short").exit_code == 2
    account("add", "ana")
    token = account("token", "county").output.strip()
    assert account("add", "COUNTY").exit_code == 2
    stored = b"".join(file.read_bytes() for file in store.folder.iterdir())
    assert b"$argon2id$" in stored
    assert PASSWORD.encode() not in stored
    assert token.encode() not in stored


def test_viewers_change_nothing_and_feed_tokens_read_only_their_feed(browser, account, store):
    viewer, feed = (
        {"Authorization": f"Bearer {account('token', *given).output.strip()}"}
        for given in (["wall"], ["crew", "--feed", "all"])
    )
    for method, path in routes(browser):
        status = browser.request(method, path, json={}, headers=viewer).status_code
        assert (status == 403) == (method == "post")
        assert browser.request(method, path, json={}, headers=feed).status_code == 403
    assert browser.get("/feeds/all.atom", headers=feed).status_code == 200
    assert browser.get("/api/incidents", params={"token": viewer["Authorization"][7:]}).status_code == 401
    account("remove", "wall")
    assert browser.get("/api/incidents", headers=viewer).status_code == 401


def test_a_change_needs_this_session_s_page_and_this_site(browser, store):
    cookie = sign_in(browser, "Jose\u0301 ").headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=lax" in cookie
    own, confirm = csrf(browser), {"verdict": "confirm"}
    for headers in ({}, own | {"Origin": "http://testserver:81"}, own | {"Sec-Fetch-Site": "same-site"}):
        assert browser.post(CONFIRM, json=confirm, headers=headers).status_code == 403
    assert browser.post("/login", headers={"Origin": "null"}).status_code == 403
    assert browser.post(CONFIRM, content=b" " * 70_000, headers=own).status_code == 413
    assert not said(store)
    assert (
        browser.post(CONFIRM, json=confirm, headers=own | {"Origin": "http://testserver"}).status_code == 201
    )


@pytest.mark.parametrize("ending", ["sign out", "password", "remove", "time"])
def test_a_session_ends(browser, account, later, ending):
    sign_in(browser)
    cookies = dict(browser.cookies)
    assert browser.get("/api/status").status_code == 200
    if ending == "sign out":
        browser.post("/api/logout", headers=csrf(browser))
    elif ending == "time":
        later(86_401)
    else:
        account(ending, "José")
    assert TestClient(browser.app, cookies=cookies).get("/api/status").status_code == 401


def test_guessing_is_slowed_without_locking_the_operator_out_elsewhere(browser, later):
    statuses = [sign_in(browser, password=f"guess {n}").status_code for n in range(6)]
    assert [*statuses, sign_in(browser).status_code] == [401] * 5 + [429] * 2
    assert (
        sign_in(TestClient(browser.app, client=("192.0.2.7", 1), follow_redirects=False)).status_code == 303
    )
    later(901)
    assert sign_in(browser).status_code == 303


@pytest.mark.parametrize(
    ("onward", "expected"),
    [("/review?a=1", "/review?a=1"), ("//other.example", "/"), ("/\\other.example", "/"), ("/\t/x", "/")],
)
def test_signing_in_leads_only_to_this_host(browser, onward, expected):
    assert sign_in(browser, next=onward).headers["Location"] == expected


def test_names_and_reasons_stay_text(store, desk_at):
    name, reason = "=<i>ana</i>", "@SUM(1) <script>&amp;]]>"
    send(store, fire())
    desk = desk_at(store, name)
    desk.post("/api/places", json={"name": reason, "latitude": 44, "longitude": -121.5, "radius_m": 99})
    send(store, fire(hours=1))
    for unfit in ("a\x00b", "a\u202eb"):
        assert desk.decide("EW-000001", "reject", reason=unfit).status_code == 422
    desk.decide("EW-000001", "reject", reason=reason)
    for path in ("/log", "/places", "/incidents/EW-000001", "/incidents/EW-000002"):
        page = desk.get(path).text
        assert "&lt;script&gt;&amp;amp;" in page
        assert not re.search("<script>|<i>ana", page)
    assert messages(store)[-1].note.endswith(reason)
    row = list(csv.DictReader(desk.get("/api/decisions.csv").text.splitlines()))[-1]
    assert (row["who"], row["reason"]) == (f"'{name}", f"'{reason}")
