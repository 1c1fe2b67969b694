import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from ivqa.core.errors import IvqaError
from ivqa.core.files import read_text, read_yaml


@given(
    st.text().filter(lambda text: not text.startswith(("\ufeff", "\0"))),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
@example("£5", "utf-8")
@example("image,text\nпротез", "utf-8")
@example("# coding: cp1252\né", "utf-8")
@example("", "utf-8-sig")
def test_unicode_text_is_never_taken_for_something_else(tmp_path_factory, text, encoding):
    path = tmp_path_factory.getbasetemp() / "text"
    path.write_bytes(text.encode(encoding))
    assert read_text(path) == text


@given(st.lists(st.sampled_from(["Café", "São", "“left”", "£5", "Größe", "\0", "\x1b[31m", "leg"]), min_size=1))
def test_windows_text_is_read(tmp_path_factory, words):
    path = tmp_path_factory.getbasetemp() / "text"
    path.write_bytes(" ".join(words).encode("cp1252"))
    assert read_text(path) == " ".join(words)


def test_bytes_that_are_no_text_are_refused(tmp_path):
    (tmp_path / "text").write_bytes(b"\x81\x8d\x90")
    with pytest.raises(IvqaError, match="Save it as UTF-8"):
        read_text(tmp_path / "text")


def test_a_repeated_key_is_refused_with_both_lines_and_a_merged_one_is_not(tmp_path):
    (tmp_path / "a.yaml").write_text("one: &base {steps: 1}\ntwo:\n  <<: *base\n  steps: 2\n")
    assert read_yaml(tmp_path / "a.yaml")["two"] == {"steps": 2}
    (tmp_path / "a.yaml").write_text("models:\n  big: 1\n  'big': 2\n")
    with pytest.raises(IvqaError, match=r"a.yaml:3: .*'big' is given twice, also on line 2"):
        read_yaml(tmp_path / "a.yaml")
