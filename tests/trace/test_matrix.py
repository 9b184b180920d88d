import csv
import errno
import os
import re
import shutil
import subprocess
from datetime import UTC, datetime
from pathlib import Path
from typing import get_args
from urllib.parse import unquote

import pytest
import reqif
import xmlschema
from hypothesis import given
from hypothesis import strategies as st
from lxml import html
from reqif.parser import ReqIFParser

from emberwatch_requirements import Requirement
from emberwatch_trace.evidence.gathering import Evidence
from emberwatch_trace.evidence.results import Build, Outcome, Result, Run
from emberwatch_trace.matrix import build_matrix

from ..documents import contents
from .conftest import PASSING

AWKWARD = '=1+1 <script>alert("x")</script> & côte'


@st.composite
def projects(draw):
    """Items in a random hierarchy under one hazard and its safety requirement, and tests on them."""
    parents = {"R-0": [], "R-1": ["R-0"]}
    for number in range(2, draw(st.integers(3, 9))):
        parents[f"R-{number}"] = draw(st.sets(st.sampled_from(list(parents)[1:]), min_size=1, max_size=2))
    kinds = {"R-0": "hazard", "R-1": "safety"}
    same = {
        "fields": {},
        "path": Path(),
        "stamp": "s",
        "review_stamp": "r",
        "reviewed": True,
        "judged": False,
    }
    same |= dict.fromkeys(["title", "text", "rationale", "source"], "")
    items = {
        name: Requirement(
            name, kinds.get(name, "requirement"), planned=False, links=dict.fromkeys(above, "s"), **same
        )
        for name, above in parents.items()
    }
    links = st.sets(st.sampled_from(list(parents)[1:]), min_size=1)
    outcomes = st.sampled_from([outcome for outcome in get_args(Outcome) if outcome != "left out"])
    tests = draw(st.lists(st.tuples(links, outcomes | st.just("passed")), max_size=8))
    return items, [Result(id=f"t{n}", links=on, outcome=outcome) for n, (on, outcome) in enumerate(tests)]


@pytest.mark.verifies("TRC-7", "TRC-9")
@given(projects())
def test_both_directions_agree_with_a_walk_of_the_links_and_no_pass_stands_above_a_fault(drawn):
    items, results = drawn
    build = Build(code="c", model="m", sources={})
    run = Run(started=datetime(2026, 1, 1, tzinfo=UTC), build=build, partial=None, results=results)
    matrix = build_matrix(items, Evidence(build, "r", run))

    def reaches(name, target):
        return name == target or any(reaches(parent, target) for parent in items[name].parents)

    for name, row in matrix.requirements.items():
        below = [test for test in results if any(reaches(link, name) for link in test.links)]
        assert row.tests_below == [test.id for test in below]
        assert row.tests_below == [test.id for test in matrix.tests.values() if name in test.requirements]
        outcomes = {test.outcome for test in below}
        assert (row.status == "fail") == ("failed" in outcomes)
        leaves = [
            other for other in items if reaches(other, name) and not matrix.requirements[other].children
        ]
        proven = {link for test in below if test.outcome == "passed" for link in test.links}
        assert (row.status == "pass") == (
            proven >= set(leaves) and outcomes.isdisjoint({"failed", "not run"})
        )


@pytest.fixture
def awkward(project):
    """The folder of a matrix in which every piece of a user's text looks like markup or a formula."""
    project.add("SW-10", ["SW-2"], header=f"'{AWKWARD}'", text=AWKWARD, rationale=r'"bell \a"')
    project.write_tests(
        f"""{PASSING}
@verifies("SW-10")
@pytest.mark.parametrize("text", [{AWKWARD!r}])
def test_text(text): pytest.skip(text + "\\x00\\udc80")

def test_stray(): pass
"""
    )
    project.write_report(summary=AWKWARD)
    project.run()
    return project.root / "out"


@pytest.mark.verifies("TRC-9")
def test_the_page_is_self_contained_keeps_text_as_text_and_has_no_dead_link(awkward):
    page = html.parse(awkward / "matrix.html").getroot()
    assert len(page.findall(".//script")) == 1
    assert page.get_element_by_id("SW-10").findtext(".//summary") == AWKWARD
    assert not page.xpath("//*[@src]")
    for target in page.xpath("//a/@href"):
        file, _, anchor = target.partition("#")
        assert not anchor or page.xpath("//*[@id=$anchor]", anchor=unquote(anchor))
        assert (awkward / file.partition("?")[0]).exists()


@pytest.mark.verifies("TRC-9")
def test_the_csv_has_every_link_and_no_formula(awkward):
    with (awkward / "matrix.csv").open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    assert [(row["hazards"], row["requirement"], row["outcome"]) for row in rows] == [
        ("HAZ-1", "HAZ-1", ""),
        ("HAZ-1", "ER-1", ""),
        ("HAZ-1", "SW-1", "passed"),
        ("HAZ-1", "SW-2", "passed"),
        ("HAZ-1", "SW-10", "skipped"),
        ("", "", "failed"),
    ]
    assert rows[4]["title"] == f"'{AWKWARD}"
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())


@pytest.mark.verifies("TRC-9")
def test_the_reqif_package_reads_back_the_items_the_tests_and_their_links(awkward):
    bundle = ReqIFParser.parse(str(awkward / "matrix.reqif"))
    content = bundle.core_content.req_if_content
    kinds = {kind.identifier: kind for kind in content.spec_types}
    objects = {
        found.identifier: {
            kinds[found.spec_object_type].attribute_map[value.definition_ref].long_name: value.value
            for value in found.attributes
        }
        for found in content.spec_objects
    }
    names = {key: re.split(r"::|\[", values["ReqIF.ForeignID"])[:2][-1] for key, values in objects.items()}
    assert bundle.exceptions == []
    assert {
        (names[r.source], kinds[r.relation_type_ref].long_name, names[r.target])
        for r in content.spec_relations
    } == {
        ("ER-1", "Serves", "HAZ-1"),
        ("SW-1", "Serves", "ER-1"),
        ("SW-2", "Serves", "ER-1"),
        ("SW-10", "Serves", "SW-2"),
        ("test_one", "Verifies", "SW-1"),
        ("test_two", "Verifies", "SW-2"),
        ("test_text", "Verifies", "SW-10"),
    }
    by_name = {names[key]: values for key, values in objects.items()}
    assert (by_name["SW-10"]["ReqIF.Text"], by_name["SW-10"]["Status"]) == (AWKWARD, "no evidence")
    assert (by_name["ER-1"]["ReqIF.Text"], by_name["test_one"]["Outcome"]) == ("Within 200 m.", "passed")


@pytest.mark.verifies("TRC-9")
def test_the_reqif_is_valid_against_the_standard_s_schema(awkward):
    schema = xmlschema.XMLSchema(Path(reqif.__file__).parent / "reqif_schema" / "reqif.xsd", allow="local")
    assert [error.reason for error in schema.iter_errors(awkward / "matrix.reqif")] == []


@pytest.mark.verifies("TRC-9")
def test_a_full_disk_leaves_the_last_matrix_whole(project, monkeypatch):
    project.run()
    before, syncs = contents(project.root / "out"), []

    def fill_up(descriptor):
        syncs.append(descriptor)
        if len(syncs) > 2:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    project.add("SW-3", ["ER-1"])
    monkeypatch.setattr(os, "fsync", fill_up)
    result = project.emberwatch("trace", "--out", "out")
    assert (result.exit_code, contents(project.root / "out")) == (2, before)
    assert "No space left" in result.stderr


@pytest.mark.verifies("TRC-9")
@pytest.mark.skipif(not shutil.which("chromium") and not os.environ.get("CI"), reason="absent: Chromium")
def test_search_finds_words_statuses_and_all_that_serves_an_id(awkward, tmp_path):
    def shown(query):
        options = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"]
        address = f"{(awkward / 'matrix.html').as_uri()}?{query}"
        command = ["chromium", *options, f"--user-data-dir={tmp_path}", "--dump-dom", address]
        page = html.fromstring(subprocess.run(command, capture_output=True, check=True, timeout=120).stdout)
        return [name.split("::")[-1] for name in page.xpath("//tr[@data-ids and not(@hidden)]/@id")]

    assert shown("q=sw-1") == ["SW-1", "test_one"]
    assert shown("q=HAZ-1+alert&status=skipped") == ["test_text"]
