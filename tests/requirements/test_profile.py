import pytest

from emberwatch_requirements import RequirementError, read_profile

pytestmark = pytest.mark.verifies("TRC-3")


def test_the_default_profile_takes_2400_frames_a_month():
    assert read_profile().frames_per_month == 2400


@pytest.mark.parametrize(
    ("content", "name", "frames"),
    [
        ('name = "Côte"\nframes_per_month = 535_680', "Côte", 535_680),
        ("\ufeff# from Notepad\r\n\tframes_per_month\t=\t1\r\n", "oregon", 1),
    ],
)
def test_a_profile_is_read_as_saved(tmp_path, content, name, frames):
    (tmp_path / "oregon.toml").write_bytes(content.encode())
    profile = read_profile(tmp_path / "oregon.toml")
    assert (profile.name, profile.frames_per_month) == (name, frames)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "frames_per_month: is missing"),
        (b"frame_per_month = 9", "frame_per_month: no such field; did you mean frames_per_month"),
        (b"[mission]\nframes_per_month = 9", "mission: no such field; .*name, frames_per_month"),
        (b"frames_per_month = 0", "frames_per_month: is 0; .*from 1 to 535680"),
        (b"frames_per_month = 535681", "frames_per_month: is 535681"),
        (b"frames_per_month = true", "frames_per_month: is True"),
        (b"frames_per_month = 2.000", "frames_per_month: is 2.0; .*no quotes, point or comma"),
        (b"frames_per_month = 2,400\n", "frames_per_month: not valid TOML"),
        (b"frames_per_month = 9\nname = Oregon", "name: not valid TOML: .*line 2.*quotes"),
        (b'name = "C\xf4te"', "encoding: .*save it as UTF-8"),
        (b"frames_per_month =\xc2\xa09", "frames_per_month: .*no-break space on line 1"),
        (None, "No such file"),
    ],
)
def test_a_wrong_profile_gets_one_line_with_the_file_the_field_and_the_cause(tmp_path, content, said):
    if content is not None:
        (tmp_path / "p.toml").write_bytes(content)
    with pytest.raises(RequirementError, match=rf"p\.toml: {said}") as refusal:
        read_profile(tmp_path / "p.toml")
    assert "\n" not in str(refusal.value)
