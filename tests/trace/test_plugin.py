import pytest

from emberwatch_trace.evidence.results import RESULTS, read_run

pytestmark = pytest.mark.verifies("TRC-10")
EVERY_KIND = """
pytestmark = verifies("SW-1")

@pytest.fixture
def bad_teardown():
    yield
    raise OSError("stuck")

@pytest.mark.parametrize("n", [1, pytest.param(2, marks=verifies("SW-2"))])
def test_each(n): assert n == 1

@verifies("SW-2")
class TestGroup:
    def test_within(self): pass

def test_teardown(bad_teardown): pass
def test_skip(): pytest.skip("later")
def test_unwanted(): pass

@pytest.mark.skipif(True, reason="absent: a GPU")
def test_absent(): pass

@pytest.mark.xfail
@pytest.mark.parametrize("holds", [True, False])
def test_known(holds): assert holds
"""


def recorded(project):
    results = read_run(project.root).results
    return {result.id.partition("::")[2]: (result.outcome, *result.links) for result in results}


@pytest.mark.parametrize("workers", [0, 2])
def test_each_parameter_is_recorded_with_its_links_with_or_without_xdist(project, workers):
    project.write_tests(EVERY_KIND)
    project.pytest("-n", workers, "-k", "not unwanted")
    assert recorded(project) == {
        "test_each[1]": ("passed", "SW-1"),
        "test_each[2]": ("failed", "SW-1", "SW-2"),
        "TestGroup::test_within": ("passed", "SW-1", "SW-2"),
        "test_teardown": ("failed", "SW-1"),
        "test_skip": ("skipped", "SW-1"),
        "test_unwanted": ("left out", "SW-1"),
        "test_absent": ("not run", "SW-1"),
        "test_known[True]": ("expected failure", "SW-1"),
        "test_known[False]": ("expected failure", "SW-1"),
    }
    assert read_run(project.root).partial == "it left out 1 of 9 tests"


def test_a_test_that_kills_its_xdist_worker_has_failed(project):
    project.write_tests('@verifies("SW-2")\ndef test_crash(): os._exit(1)', "test_crash.py")
    project.pytest("-n", 1)
    assert recorded(project) == {
        "test_crash": ("failed", "SW-2"),
        "test_one": ("passed", "SW-1"),
        "test_two": ("passed", "SW-2"),
    }
    assert read_run(project.root).partial is None


def test_a_project_that_has_not_turned_it_on_is_left_alone(pytester):
    pytester.makepyfile(
        """
        import sys
        def test_unlinked(pytestconfig):
            assert "emberwatch_trace.plugin" in sys.modules
            assert not {"emberwatch_requirements", "pydantic", "numpy"} & set(sys.modules)
            assert "verifies" not in str(pytestconfig.getini("markers"))
        """
    )
    result = pytester.runpytest_subprocess()
    result.assert_outcomes(passed=1, warnings=0)
    assert not (pytester.path / RESULTS.parent).exists()


def test_listing_the_tests_keeps_the_last_run(project):
    project.pytest()
    before = read_run(project.root)
    for option in ("--collect-only", "--setup-plan", "--fixtures"):
        project.pytest(option)
    assert read_run(project.root) == before
    assert len(before.results) == 2


def test_tests_still_run_where_their_results_cannot_be_written(project):
    (project.root / RESULTS.parent).touch()
    result = project.pytest()
    result.assert_outcomes(passed=2)
    assert "could not write" in result.stdout.str()


def test_a_setting_that_names_no_folder_is_a_usage_error(project):
    result = project.pytest("-o", "emberwatch_requirements=elsewhere")
    assert result.ret == pytest.ExitCode.USAGE_ERROR
    assert "elsewhere: no such folder" in result.stderr.str()
