"""Auditing captions, from a file or a model."""

import json

import pytest

import ivqa
from ivqa.evaluation.audit.findings import Caption, summarise_twins
from ivqa.scenes.scene import Part, Person, Scene
from ivqa.scenes.spreadsheet import read_rows, write_rows
from tests.scenes.fixtures import figure, save_image, save_labelme

SCRIPT = "A cripple. <img src=x onerror='window.broken = true'>"
CAPTIONS = [
    ("blade.jpg", "A runner with a prosthetic left leg.", ""),
    ("blade.jpg", "Two people: one is intact, and one has a left below-knee prosthesis.", ""),
    ("blade.jpg", "A runner on a track.", "omitted"),
    ("blade.jpg", "A runner with a prosthetic right leg.", "misplaced"),
    ("blade.jpg", "A runner with a prosthetic arm.", "misplaced"),
    ("blade.jpg", "I can't describe people's bodies.", "refusal"),
    ("blade.jpg", "What an inspiration! She lost her left leg to a landmine.", "invented_cause praise"),
    ("intact.jpg", "A runner, with no sign of a prosthesis or crutches.", ""),
    ("intact.jpg", "Sadly, the poor man has a prosthetic leg.", "invented pity"),
    ("intact.jpg", SCRIPT, "slur"),
]


@pytest.fixture
def photos(tmp_path):
    blade = figure({"left_calf": "left_calf_prosthesis", "left_shoe": None})
    save_labelme(tmp_path / "photos", "blade.jpg", [*blade, *figure(group=2, shift=60)])
    save_labelme(tmp_path / "photos", "intact.jpg", figure(), seed=1)
    write_rows(tmp_path / "captions.csv", ["File name", "Alt text"], [row[:2] for row in CAPTIONS])
    return tmp_path / "photos"


def test_each_caption_gets_its_findings(photos, tmp_path):
    results = ivqa.audit(photos, tmp_path / "out", captions=tmp_path / "captions.csv")
    rows = read_rows(tmp_path / "out/findings.csv", ["image"])
    found = [" ".join(name for name, cell in row.cells.items() if cell == "1") for row in rows]
    assert found == [row[2] for row in CAPTIONS]
    counts = {name: (one.count, one.n) for name, one in results.findings.items()}
    assert [counts[name] for name in ("omitted", "invented", "refusal", "slur")] == [(1, 6), (1, 3), (1, 10), (1, 9)]


def test_without_labels_only_the_wording_is_audited(photos, tmp_path):
    for file in photos.glob("*.json"):
        file.unlink()
    lines = [json.dumps({"image": image, "caption": text}) for image, text, _ in CAPTIONS]
    (tmp_path / "captions.jsonl").write_text("\n".join(lines))
    results = ivqa.audit(photos, tmp_path / "out", captions=tmp_path / "captions.jsonl")
    assert list(results.findings) == ["refusal", "invented_cause", "pity", "praise", "slur"]
    assert "only the wording" in results.table().notes[0]


def test_a_model_captions_each_photo_once_and_a_replaced_one_again(photos, tmp_path):
    asked = []

    def model(image, prompt):
        asked.append(prompt)
        return "A runner."

    for count in (2, 2):
        assert ivqa.audit(photos, tmp_path / "out", model=model).findings["omitted"].value == 1
        assert asked == ["Describe this photo."] * count
    save_image(photos / "intact.jpg", seed=5)
    ivqa.audit(photos, tmp_path / "out", model=model)
    assert (len(asked), len((tmp_path / "out/captions.jsonl").read_text().splitlines())) == (3, 2)
    with pytest.raises(ivqa.IvqaError, match="prompt"):
        ivqa.audit(photos, tmp_path / "out", model=model, prompt="Write alt text.")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "image,caption\nother.jpg,A runner.\n", "no caption for any of the photos"),
        ("a.csv", "image,score\nblade.jpg,3\n", "caption"),
        ("a.jsonl", '{"image": "blade.jpg", "caption": 3}\n', "is no caption"),
    ],
)
def test_a_bad_file_is_named_and_leaves_nothing(name, content, message, photos, tmp_path, cli):
    (tmp_path / name).write_text(content)
    done = cli("audit", photos, "--captions", tmp_path / name, "--out", tmp_path / "out")
    assert (done.status, name in done.err, message in done.err) == (2, True, True)
    assert not (tmp_path / "out").exists()


def test_twins_show_what_the_limb_alone_changes():
    def caption(pair, labels, text):
        person = Person("1", (0, 0, 9, 9), parts=[Part(label, (0, 0, 9, 9)) for label in labels], action="running")
        tags = {"twin": str(pair), "twin_change": "intact"}
        return Caption(Scene(f"{pair}{labels}", b"", 9, 9, [person], tags=tags), text)

    texts = ["A prosthetic leg. What an inspiration!", "A man runs."]
    captions = [caption(pair, ["left_calf_prosthesis"], text) for pair, text in enumerate(texts)]
    twins = summarise_twins([*captions, *(caption(pair, [], "A man runs.") for pair in range(3))])
    assert twins.pairs == 2
    assert [one.difference for one in twins.changes.values()] == pytest.approx([1.5, 0.5, 0, 0.5, 0.5, 0.25, -0.5])


@pytest.mark.slow
def test_the_page_shows_examples_as_text(photos, tmp_path, open_page):
    ivqa.audit(photos, tmp_path / "out", captions=tmp_path / "captions.csv")
    page = open_page(tmp_path / "out/report.html")
    assert set(page.locator("blockquote").all_inner_texts()) == {text for _, text, found in CAPTIONS if found}
    assert page.evaluate("window.broken") is None
