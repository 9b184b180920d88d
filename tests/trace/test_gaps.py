import pytest

from ..documents import edit
from .conftest import PASSING


@pytest.mark.verifies("TRC-5")
def test_a_complete_trace_passes_up_to_the_hazard(project):
    result = project.run()
    assert (result.exit_code, set(result.statuses.values())) == (0, {"pass"})


@pytest.mark.verifies("TRC-5")
@pytest.mark.parametrize(
    ("mark", "kind", "said"),
    [
        ("", "no link", "has no link"),
        ("@verifies()", "no link", "has no link"),
        ("@pytest.mark.skip", "no link", "has no link"),
        ("@pytest.mark.xfail", "no link", "has no link"),
        ('@verifies("SW-1", "sw-2")', "unknown ID", "did you mean SW-2"),
        ('@verifies("SW-1, SW-2")', "unknown ID", "unknown ID SW-1, SW-2"),
    ],
)
def test_a_test_with_no_link_or_an_unknown_one_fails_pytest_and_trace(project, mark, kind, said):
    project.write_tests(f"{mark}\ndef test_stray(): pass", "test_stray.py")
    run = project.pytest()
    run.assert_outcomes(passed=2, errors=1)
    result = project.trace()
    assert result.problems == [(kind, "test_stray")]
    assert said in run.stdout.str()
    assert said in result.stdout


@pytest.mark.verifies("TRC-5")
def test_a_link_to_a_requirement_that_was_since_retired_is_unknown(project):
    project.pytest()
    edit(project.documents / "sw" / "SW-2.yml", "text", "active: false\ntext")
    assert project.trace().problems == [("unknown ID", "test_two")]


@pytest.mark.verifies("TRC-5")
def test_whatever_bypasses_the_safety_requirements_has_no_path(project):
    project.add("SW-3", [], planned=True)
    project.add("SW-4", ["SW-3", "HAZ-1"], planned=True)
    project.add("ER-2", [], kind="safety", planned=True)
    project.write_tests('@verifies("HAZ-1")\ndef test_vague(): pass', "test_vague.py")
    assert set(project.run().problems) == {
        ("no path", name) for name in ("SW-3", "SW-4", "ER-2", "test_vague")
    }


@pytest.mark.verifies("TRC-5")
def test_a_leaf_needs_evidence_and_an_assumption_is_none(project):
    project.add("SW-3", ["SW-1"])
    project.add("SW-4", ["SW-3"], kind="assumption")
    result = project.run()
    assert result.problems == [("no evidence", "SW-3")]
    assert [result.statuses[name] for name in ("HAZ-1", "SW-2", "SW-4")] == ["no evidence", "pass", "assumed"]


@pytest.mark.verifies("TRC-6")
@pytest.mark.parametrize(
    ("body", "mark"),
    [
        ("pass", "@pytest.mark.skip(reason='needs fixing')"),
        ("assert False", "@pytest.mark.xfail"),
        ("pass", "@pytest.mark.xfail"),
        ("pass", "@pytest.mark.parametrize('n', [])"),
    ],
)
def test_a_skipped_or_expected_to_fail_test_is_no_evidence(project, body, mark):
    project.add("SW-3", ["ER-1"])
    project.write_tests(
        f'{mark}\n@verifies("SW-3")\ndef test_three({"n" * ("[]" in mark)}): {body}', "test_3.py"
    )
    assert project.run().problems == [("no evidence", "SW-3")]


@pytest.mark.verifies("TRC-6")
@pytest.mark.parametrize(
    ("fields", "body", "status"),
    [
        ({"planned": True}, "pass", "open"),
        ({}, "pytest.skip('absent: the corpus')", "not run"),
        ({"judged": True}, "pass", "not run"),
    ],
)
def test_what_is_planned_or_absent_neither_passes_nor_fails_the_build(project, fields, body, status):
    project.add("SW-3", ["ER-1"], **fields)
    project.write_tests(
        f'pytestmark = verifies("SW-3")\ndef test_a(): pass\ndef test_b(): {body}', "test_3.py"
    )
    result = project.run()
    assert (result.exit_code, result.statuses["SW-3"], result.statuses["HAZ-1"]) == (0, status, status)


@pytest.mark.verifies("TRC-6")
@pytest.mark.parametrize(
    "arguments",
    [
        ["-k", "one or two"],
        ["checks/test_it.py"],
        ["checks/test_it.py::test_one"],
        ["--ignore", "checks/test_more.py"],
        ["--ignore-glob", "*more*"],
        ["-n", "1", "checks/test_it.py"],
        ["--deselect", "checks/test_more.py::test_more"],
    ],
    ids=" ".join,
)
def test_a_partial_run_passes_nothing_even_after_a_whole_one(project, arguments):
    project.write_tests('@verifies("SW-1")\ndef test_more(): pass', "test_more.py")
    project.pytest()
    result = project.run(*arguments)
    assert result.problems == [("partial run", "pytest")]
    assert set(result.statuses.values()) == {"incomplete"}
    assert result.matrix["tests"].get("checks/test_more.py::test_more", {}).get("outcome") != "passed"


@pytest.mark.verifies("TRC-6")
def test_a_rerun_of_the_last_failures_is_partial(project):
    project.write_tests('@verifies("SW-1")\ndef test_more(): assert os.path.exists("mended")', "test_more.py")
    project.pytest()
    (project.root / "mended").touch()
    assert project.run("--last-failed").problems == [("partial run", "pytest")]


@pytest.mark.verifies("TRC-6")
@pytest.mark.parametrize(
    "arguments",
    [["."], ["checks/test_it.py"], ["-o", "testpaths=", "checks"], ["--ignore", "documents"]],
    ids=" ".join,
)
def test_a_run_that_covers_every_test_file_is_whole_however_it_was_asked_for(project, arguments):
    assert project.run(*arguments).problems == []


@pytest.mark.verifies("TRC-6")
@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("import no_such_module", "could not be collected"),
        ("pytest.importorskip('no_such_module')", "skips on import"),
        ('@verifies("SW-1")\ndef test_stop(): pytest.exit("enough")', "interrupted"),
        ('@verifies("SW-1")\ndef test_die(): os._exit(0)', "killed"),
    ],
)
def test_a_run_that_did_not_reach_every_test_is_partial(project, source, said):
    project.pytest()
    project.write_tests(source, "test_last.py")
    (project.pytester.runpytest_subprocess if said == "killed" else project.pytest)()
    result = project.trace()
    assert result.problems == [("partial run", "pytest")]
    assert said in result.stdout


@pytest.mark.verifies("TRC-7")
def test_a_failed_test_fails_all_above_it_and_nothing_beside_it(project):
    project.add("SW-3", ["SW-1"], planned=True)
    project.write_tests(PASSING + '@verifies("SW-3")\ndef test_three(): assert 1 == 2')
    result = project.run()
    assert result.problems == [("failed test", "test_three")]
    assert result.statuses == dict.fromkeys(["HAZ-1", "ER-1", "SW-1", "SW-3"], "fail") | {"SW-2": "pass"}
    assert [cause["item"] for cause in result.matrix["requirements"]["HAZ-1"]["causes"]] == ["SW-3"]


@pytest.mark.verifies("TRC-8")
def test_results_are_stale_while_a_source_file_differs_from_the_one_tested(project):
    project.pytest()
    project.write_tests(PASSING.replace("pass", "assert False"))
    result = project.trace()
    assert result.problems == [("stale tests", "pytest")]
    assert "checks/test_it.py has changed" in result.stdout
    assert {*result.statuses.values(), *(test["outcome"] for test in result.matrix["tests"].values())} == {
        "stale"
    }
    project.write_tests(PASSING)
    (project.root / "env").mkdir()
    for name in ("pyvenv.cfg", "library.py"):
        (project.root / "env" / name).touch()
    assert project.trace().problems == []


@pytest.mark.verifies("TRC-8")
@pytest.mark.parametrize("digest", ["code_sha256", "shipped_model_sha256"])
def test_results_for_other_code_or_another_model_are_stale(project, monkeypatch, digest):
    project.pytest()
    monkeypatch.setattr(f"emberwatch_trace.evidence.results.{digest}", lambda: "0" * 64)
    assert project.trace().statuses["HAZ-1"] == "stale"
