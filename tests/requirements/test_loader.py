import pickle
from collections import Counter
from math import prod

import doorstop
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emberwatch_requirements import SHIPPED, RequirementError, item_files, load_requirements, read_items
from emberwatch_requirements.limits import HOMES

from ..documents import contents, edit, write_documents, write_item


@pytest.mark.verifies("TRC-1")
def test_the_shipped_table_has_1800_cells_in_scope_and_five_values_out(shipped):
    assert prod(Counter(row.factor for row in shipped.table if row.in_scope).values()) == 1800
    assert {row.value for row in shipped.table if not row.in_scope} == {
        "desert",
        "sea",
        "small",
        "low",
        "night",
    }
    assert pickle.loads(pickle.dumps(shipped)) == shipped


@pytest.mark.verifies("TRC-1", "TRC-4")
def test_editing_a_limit_changes_its_value_its_prose_and_its_stamp(documents):
    before, files = load_requirements(documents), item_files(documents)
    for name, home in HOMES.items():
        new = "77%" if getattr(before.limits, name) < 1 else "77"
        line = next(line for line in files[home].read_text("utf-8").splitlines() if line.startswith(name))
        edit(files[home], line, f"{name}: {new}")
    after = load_requirements(documents)
    assert set(after.limits.model_dump().values()) == {0.77, 77}
    assert after.sha256 != before.sha256
    for home in HOMES.values():
        assert "77" in after.items[home].text
        assert after.items[home].stamp != before.items[home].stamp
        assert not after.items[home].reviewed


@pytest.mark.verifies("TRC-1")
def test_notepad_and_comments_change_nothing_and_loading_writes_nothing(documents):
    before = load_requirements(documents)
    for path in documents.rglob("*.yml"):
        path.write_bytes(b"\xef\xbb\xbf" + (b"# seen\n" + path.read_bytes()).replace(b"\n", b"\r\n"))
    saved = contents(documents)
    assert load_requirements(documents) == before
    assert contents(documents) == saved


@pytest.mark.verifies("TRC-1")
@pytest.mark.parametrize(
    ("name", "written", "value"),
    [
        ("found_share", "99.5 %", 0.995),
        ("found_share", "'0.9'", 0.9),
        ("false_frames_per_month", "052", 52),
        ("position_m", "1.5e2  # tightened", 150),
    ],
)
def test_a_limit_is_read_as_a_person_means_it(documents, name, written, value):
    edit(item_files(documents)[HOMES[name]], f"\n{name}: ", f"\n{name}: {written}\n# was ")
    assert getattr(load_requirements(documents).limits, name) == value


@pytest.mark.verifies("TRC-4")
def test_doorstop_agrees_with_every_shipped_stamp(shipped):
    theirs = {str(item.uid): item for document in doorstop.build(root=str(SHIPPED)) for item in document}
    for name, item in shipped.items.items():
        cleared = all(stamp == shipped.items[parent].stamp for parent, stamp in item.links.items())
        assert (theirs[name].reviewed, theirs[name].cleared) == (item.reviewed, cleared)


@pytest.mark.verifies("TRC-2")
@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("REQ-SAFE-ER-1", "position_m: 200", "position_m: 200 m", "position_m: is '200 m'; .*no unit"),
        ("REQ-SAFE-ER-1", "position_m: 200", "position_m: -200", "position_m: .*above 0"),
        ("REQ-SAFE-ER-1", "position_m: 200", "position_m: inf", "position_m: is 'inf'"),
        ("REQ-SAFE-ER-1", "position_m: 200", "position_m: yes", "position_m: is 'yes'"),
        ("REQ-SAFE-ER-1", "position_m: 200", "position_m:", "position_m: is missing"),
        ("REQ-SAFE-ER-1", "position_m: 200\n", "", "position_m: is missing"),
        ("REQ-SAFE-ER-1", "position_m: 200", "postion_m: 200", "postion_m: .*did you mean position_m"),
        ("REQ-SAFE-ER-1", "judged", "position_m: 9\njudged", "position_m: is given again"),
        ("REQ-SAFE-ER-1", "judged", "notification_h: 9\njudged", "notification_h: has no effect"),
        ("REQ-SAFE-ER-2", "notification_h: 3", "notification_h: 3:00", "notification_h: is '3:00'"),
        ("MLSR2", "95%", "95", "found_share: is '95'; .*90%"),
        ("MLSR2", "95%", "0,95", "found_share: is '0,95'"),
        ("MLSR2", "  The detector", "\tThe detector", r"line \d+: .*tab"),
        ("MLSR2", "header: Fires", "header: Note: Fires", "line 1: not valid YAML"),
        ("MLSR2", "judged: true", "judged:\xa0true", r"line \d: .*no-break space"),
        ("MLSR2", "judged: true", "judged: perhaps", "judged: .*true or false"),
        ("MLSR2", "judged: true", "planed: true", "planed: .*did you mean planned"),
        ("MLSR2", "- REQ-SAFE-ER-3", "- req-safe-er-3", "links: .*did you mean REQ-SAFE-ER-3"),
        ("MLSR2", "- REQ-SAFE-ER-3", "- ASM-7", "links: they run in a circle"),
        ("MLSR2", "- REQ-SAFE-ER-3", "  REQ-SAFE-ER-3", "links: .*a list"),
        ("MLSR4", "value: urban", "value: urbane", "table, row 3, value: .*did you mean urban"),
        ("MLSR4", "value: urban", "value: sea", "table, row 7, value: land sea is listed twice"),
        ("MLSR4", "- {factor: season, value: winter", "# ", "table: season winter is missing"),
        ("MLSR4", "Urban, in_scope: true", "Urban", "table, row 3, in_scope: is missing"),
        ("MLSR4", "Urban, in_scope", "Urban, inscope", "table, row 3, inscope: .*did you mean in_scope"),
        ("MLSR4", "low: 0.8, high: 1", "low: 0.8, high: 100", "table, row 19, high: is 100; .*share"),
        ("MLSR4", "low: 7, high: 9", "low: 9, high: 7", "table, row 20, low: 9 is above high"),
        ("MLSR4", "low: 12, high: 14", "low: 12:00, high: 14", "table, row 21, low: is '12:00'"),
        ("MLSR4", "low: 900, high: 3600", "high: 3600", "table, row 9, low: is missing"),
        (
            "MLSR4",
            "low: 900, high: 3600",
            "low: 800, high: 3600",
            "table: size small and small-medium overlap",
        ),
    ],
)
def test_a_wrong_file_gets_one_line_with_the_file_the_field_and_the_cause(documents, name, old, new, said):
    edit(path := item_files(documents)[name], old, new)
    with pytest.raises(RequirementError, match=rf"\.yml: {said}") as refusal:
        load_requirements(documents)
    message = str(refusal.value)
    assert message.startswith(str(path)) or ("circle" in message and name in message)
    assert "; " in message
    assert "\n" not in message


@pytest.mark.verifies("TRC-2")
@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda path: path.unlink(), "FRAME-1.yml is missing"),
        (lambda path: edit(path, "level", "active: false\nlevel"), "FRAME-1.yml is missing or inactive"),
        (lambda path: path.write_text(""), "holds no fields"),
        (lambda path: path.write_text(path.read_text("utf-8"), "utf-16"), "save it as UTF-8"),
        (lambda path: path.rename(path.with_name("FRAME-1 copy.yml")), "file name: is not an ID"),
        (lambda path: path.with_suffix(".yaml").touch(), "has the same ID"),
        (lambda path: path.with_name(".doorstop.yml").unlink(), "in no Doorstop document"),
        (lambda path: edit(path.with_name(".doorstop.yml"), "  - frame_budget_s\n", ""), "not fingerprinted"),
        (lambda path: edit(path.with_name(".doorstop.yml"), "REQ-SAFE-ER", "NONE"), "parent: .*FRAME"),
        (lambda path: edit(path.with_name(".doorstop.yml"), "digits", "digit"), "settings: .*'digit'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_folder_is_refused_with_the_cause(documents, damage, said):
    damage(item_files(documents)["FRAME-1"])
    with pytest.raises(RequirementError, match=said):
        load_requirements(documents)


@pytest.mark.verifies("TRC-2")
@settings(max_examples=150)
@given(
    at=st.integers(0, 110),
    cut=st.integers(0, 12),
    typed=st.sampled_from(
        ["", *"\t\n:-[]{}&*!|>'\"%#,0 \x00", "null", "!!set ", "? ", "&a [*a]", "\nref:\n"]
    ),
)
def test_no_slip_of_the_keyboard_gives_a_traceback(tmp_path_factory, at, cut, typed):
    folder = write_documents(tmp_path_factory.mktemp("documents"))
    path = write_item(folder, "SW-1", ["ER-1: null"], level=1.2, position_m=5, planned="true")
    text = path.read_text()
    path.write_text(text[:at] + typed + text[at + cut :])
    try:
        outcome = read_items(folder)["SW-1"].path
    except RequirementError as error:
        outcome = error
    assert str(outcome).startswith(str(path))
    assert "\n" not in str(outcome)
