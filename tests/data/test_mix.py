from collections import Counter

import pytest

import ivqa
from ivqa.core.errors import IvqaError
from ivqa.core.hub_ids import without_folders
from ivqa.data.loading import open_split
from tests.studio import make_studio


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """`lab` has 2 images in each split, and `drawn`, which is rendered, has 9. Their names are the same."""
    folder = tmp_path_factory.mktemp("sources")
    for start, (name, images) in enumerate({"lab": 2, "drawn": 9}.items()):
        for offset, split in enumerate(("train", "test")):
            photos = make_studio(folder / f"{name}_photos" / split, images, first=100 * start + 20 * offset)
            (photos / "labels.csv").unlink()
            for number, file in enumerate(sorted(photos.glob("*.jpg"))):
                record = file.with_suffix(".json")
                (photos / f"p{number}.json").write_text(record.read_text().replace(file.name, f"p{number}.jpg"))
                file.rename(photos / f"p{number}.jpg")
                record.unlink()
        (photos.parent / "source.yaml").write_text("tags: {source: rendered}" * start)
        ivqa.build(photos.parent, folder / name)
    return folder


@pytest.fixture
def there(sources, monkeypatch):
    monkeypatch.chdir(sources)


def counts(split):
    return Counter(one.scene.image_id.partition("/")[0] for one in split.examples(images=False))


@pytest.mark.parametrize(
    ("data", "limit", "expected"),
    [("lab=1/3,drawn", None, (2, 4)), ("lab=1, drawn=2", 3, (1, 2)), ("lab,drawn", None, (2, 9))],
)
def test_a_mix_is_scored_in_its_shares(data, limit, expected, there):
    assert counts(open_split(data, limit=limit)) == dict(zip(("lab", "drawn"), expected, strict=True))


@pytest.mark.parametrize(
    "data", ["lab=2,drawn", "lab=0,drawn", "lab=much,drawn", "lab,lab", "lab,", "lab=1e999,drawn=1"]
)
def test_a_mix_that_is_unclear_is_refused(data, there):
    with pytest.raises(IvqaError, match="--data"):
        open_split(data)


@pytest.mark.parametrize("data", ["lab=1/3,drawn", "joined"])
def test_a_mixed_score_is_given_by_source_and_says_rendered(data, there, tmp_path):
    ivqa.build(["lab_photos", "drawn_photos"], "joined")
    results = ivqa.evaluate(lambda *_: "1", tmp_path / "run", data=data, tasks=["counting"])
    by_source = {name: one["counting"].n for name, one in results.subgroups["data_source"].items()}
    assert by_source == ({"photos": 4, "rendered": 18} if data == "joined" else {"lab": 4, "drawn (rendered)": 8})
    assert all(name in results.source_table().header for name in by_source)
    texts = [str(results), str(ivqa.score_run(tmp_path / "run")), (tmp_path / "run/report.html").read_text()]
    assert all("partly rendered images" in text for text in texts)
    assert ivqa.evaluate(lambda *_: "1", tmp_path / "run", tasks=["counting"]).timing == results.timing


@pytest.mark.slow
def test_training_draws_every_image_and_each_source_at_its_share(there):
    from ivqa.finetune.training_data import read_training_data

    data = read_training_data(ivqa.read_recipe(model="any", data="lab=0.4,drawn"))
    drawn = data.with_source_shares(data.survey().with_questions)
    assert Counter(data.example(index).scene.image_id.partition("/")[0] for index in drawn) == {"lab": 6, "drawn": 9}
    assert len(set(drawn)) == 11


@pytest.mark.slow
def test_one_sources_test_images_may_not_be_anothers_training_images(there, tmp_path):
    from ivqa.finetune.training_data import read_training_data

    ivqa.build("lab_photos", tmp_path / "all", split="train")
    with pytest.raises(IvqaError, match="2 training images are in the test split too"):
        read_training_data(ivqa.read_recipe(model="any", data=f"lab,{tmp_path / 'all'}"))


def test_a_card_names_a_mix_without_its_folders():
    assert without_folders("/home/smith/lab=1/3,built-in@2=2/3") == "lab=1/3,built-in@2=2/3"
