import re

import doorstop
import pytest

from emberwatch_requirements import read_items

from ..documents import contents, edit

pytestmark = pytest.mark.verifies("TRC-4")


def without_stamps(files):
    return {path: re.sub(rb"[\w-]{43}=", b"", content) for path, content in files.items()}


@pytest.mark.parametrize(
    ("name", "old", "new", "suspect"),
    [
        ("ER-1", "200", "150", {"ER-1": ["HAZ-1"], "SW-1": ["ER-1"], "SW-2": ["ER-1"]}),
        ("SW-1", "hold", "mostly hold", {"SW-1": ["ER-1"]}),
        ("SW-1", "text", "planned: true\ntext", {"SW-1": ["ER-1"]}),
        ("SW-1", "links:\n", "links:\n- SW-2\n", {"SW-1": ["SW-2", "ER-1"]}),
    ],
)
def test_an_edit_makes_links_suspect_until_it_is_accepted(project, name, old, new, suspect):
    edit(next(project.documents.rglob(f"{name}.yml")), old, new)
    edited = contents(project.documents)
    result = project.run()
    assert result.problems == [("suspect link", name)]
    assert result.statuses["HAZ-1"] == "suspect"
    rows = result.matrix["requirements"]
    assert {key: row["suspect_links"] for key, row in rows.items() if row["suspect_links"]} == suspect
    assert contents(project.documents) == edited
    assert project.trace("--accept", name).problems == []
    tree = doorstop.build(root=str(project.documents))
    assert all(item.reviewed and item.cleared for document in tree for item in document)


def test_accepting_one_item_clears_no_other_s_edit(project):
    edit(project.documents / "er" / "ER-1.yml", "200", "150")
    edit(project.documents / "sw" / "SW-1.yml", "hold", "fold")
    project.accept("SW-2", "HAZ-1")
    assert project.run().problems == [("suspect link", "ER-1"), ("suspect link", "SW-1")]
    project.accept("ER-1")
    assert project.trace().problems == [("suspect link", "SW-1")]


def test_a_parent_reviewed_in_doorstop_alone_leaves_its_children_s_links_suspect(project):
    edit(path := project.documents / "er" / "ER-1.yml", "200", "150")
    stamp = re.search(r"reviewed: (\S+)", path.read_text())[1]
    edit(path, stamp, read_items(project.documents)["ER-1"].review_stamp)
    assert project.run().problems == [("suspect link", "SW-1"), ("suspect link", "SW-2")]


def test_accepting_keeps_every_byte_but_the_stamps(project):
    edit(project.documents / "er" / "ER-1.yml", "200", "150  # agreed on the coast, côte à côte")
    for path in project.documents.rglob("*.yml"):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    before = contents(project.documents)
    project.accept("ER-1")
    after = contents(project.documents)
    assert {path.stem for path in after if after[path] != before[path]} == {"ER-1", "SW-1", "SW-2"}
    assert without_stamps(after) == without_stamps(before)
    assert "No link" in project.accept("ER-1").stdout


@pytest.mark.parametrize(
    "written",
    [
        "header: A\ntext: B\nlinks: [ER-1, 'SW-2']\nreviewed:\n",
        "\ufeff---\r\nheader: A\r\nlinks:\r\n  - ER-1:\r\n  - SW-2: null # why\r\ntext: |\r\n  B",
        '{"header": "A", "text": "B", "links": [{"ER-1": null}, "SW-2"]}',
    ],
)
def test_a_new_item_is_accepted_in_any_style_of_yaml(project, written):
    (project.documents / "sw" / "SW-1.yml").write_bytes(written.encode())
    project.accept("SW-1")
    items = read_items(project.documents)
    assert (items["SW-1"].reviewed, items["SW-1"].text) == (True, "B")
    assert items["SW-1"].links == {name: items[name].stamp for name in ("ER-1", "SW-2")}


def test_accepting_an_unknown_id_changes_nothing(project):
    edit(project.documents / "er" / "ER-1.yml", "200", "150")
    before = contents(project.documents)
    result = project.emberwatch("trace", "--accept", "ER-1", "--accept", "sw-1")
    assert (result.exit_code, contents(project.documents)) == (2, before)
    assert "did you mean SW-1" in result.stderr
