import base64
import json
import shutil
import zipfile

import numpy as np
import pytest
from PIL import Image

from ivqa.core.errors import IvqaError
from ivqa.core.scratch import scratch_folder
from ivqa.parsing.classes import read_classes
from ivqa.parsing.load import Selection, load_labelled
from ivqa.parsing.score import score_parsing
from ivqa.scenes import masks
from ivqa.scenes.convert import convert
from ivqa.scenes.images import png_bytes
from tests.parsing.cases import CLASSES, flat, random_case, save, scorer_of, write_cases

CASES = [random_case(seed) for seed in range(20, 26)]
EXPECTED = flat(scorer_of(CASES).compute().values())
SEMANTIC = {key: value if key[0] in ("miou", "biou") else None for key, value in EXPECTED.items()}


@pytest.fixture
def folders(tmp_path):
    return write_cases(tmp_path, CASES)


def test_files_score_as_their_arrays_do_with_any_number_of_workers(folders):
    alone = score_parsing(*folders, workers=1)
    assert flat(alone.values()) == EXPECTED
    assert score_parsing(*folders, workers=2) == alone


def test_the_tables_and_the_page(folders, tmp_path, cli):
    for side in ("gt", "pred"):
        for kind in ("semantic", "person"):
            (tmp_path / side / kind / "image20.png").rename(tmp_path / side / kind / "<b>&.png")
    done = cli("parsing", "score", *folders, "--default-score", 1, "--per-class", "--out", tmp_path / "report")
    assert f"{100 * EXPECTED['miou', 'disability']:.2f} (" in done.out
    assert "Background is not counted" in done.out and "Other side" in done.out and "left_calf_residual" in done.out
    page = (tmp_path / "report/report.html").read_text()
    assert "&lt;b&gt;&amp;" in page and "<b>" not in page and page.count("<img") == 3 * len(CASES)
    assert json.loads((tmp_path / "report/results.json").read_text())["images"] == len(CASES)
    done = cli("parsing", "score", *folders, "--default-score", 1, "--paper", "--table", tmp_path / "row.tex")
    header, _, row, *_ = done.out.splitlines()
    assert "mIoU All & mIoU Common" in (tmp_path / "row.tex").read_text()
    assert header.startswith("| Method | mIoU All | mIoU Common | mIoU Disability | BIoU All")
    assert row.startswith(f"| pred | {100 * EXPECTED['miou', 'all']:.2f} |")


def test_the_page_fits_a_phone(folders, tmp_path, open_page):
    score_parsing(*folders, out=tmp_path / "report")
    page = open_page(tmp_path / "report/report.html", viewport={"width": 360, "height": 700})
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_report_is_not_written_over_other_files(folders, cli):
    assert cli("parsing", "score", *folders, "--out", folders[1]).status == 2
    assert not (folders[1] / "results.json").exists()


def without_score(folder):
    (folder / "scores.json").write_text(json.dumps({case.name: case.scores for case in CASES[:1] + CASES[2:]}))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda folder: (folder / "semantic/image21.png").unlink(), "--missing-as-empty"),
        (lambda folder: (folder / "person/image21.png").unlink(), "cannot be read"),
        (lambda folder: (folder / "semantic/image21.png").write_text("x"), "cannot be read"),
        (lambda folder: save(folder / "person/image21.png", np.zeros((3, 2), np.uint8)), "one size"),
        (lambda folder: [save(one / "image21.png", np.zeros((3, 2), np.uint8)) for one in folder.glob("*/")], "2 x 3"),
        (lambda folder: save(folder / "semantic/image21.png", CASES[1].predicted * 0 + 7), "class id 7"),
        (lambda folder: save(folder / "semantic/image21.png", CASES[1].predicted * 0 + 255), "class id 255"),
        (without_score, "has no score"),
    ],
)
def test_a_bad_prediction_is_refused_by_name(folders, cli, spoil, message):
    spoil(folders[1])
    done = cli("parsing", "score", *folders)
    assert (done.status, done.out) == (2, "")
    assert "image21" in done.err and message in done.err


def test_a_missing_prediction_can_count_as_empty(folders):
    (folders[1] / "semantic/image21.png").unlink()
    nothing = np.zeros_like(CASES[1].true)
    emptied = [CASES[0], CASES[1]._replace(predicted=nothing, predicted_persons=nothing), *CASES[2:]]
    results = score_parsing(*folders, missing_as_empty=True)
    assert results.values() == scorer_of(emptied).compute().values()
    assert results.counted_as_empty == ["image21"]


def segnext(folder, case):
    picture = Image.fromarray(case.predicted)
    picture.putpalette([channel for number in range(256) for channel in (255 - number, 9, number)])
    picture.save(folder / f"{case.name}.png")


def x_decoder(folder, case):
    path = folder / "sem_seg_predictions.json"
    regions = [
        {
            "file_name": f"/data/val/{case.name}.jpg",
            "category_id": one,
            "segmentation": masks.encode(case.predicted == one),
        }
        for one in np.unique(case.predicted).tolist()
    ]
    path.write_text(json.dumps((json.loads(path.read_text()) if path.exists() else []) + regions))


def aiparsing(folder, case):
    save(folder / "global_parsing" / f"{case.name}.png", case.predicted)
    save(folder / "instance_segmentation" / f"{case.name}.png", case.predicted_persons)
    lines = "".join(f"1 {case.scores.get(person, 0)}\n" for person in range(1, 12))
    (folder / "instance_segmentation" / f"{case.name}.txt").write_text(lines)


def uniparser(folder, case):
    people = np.stack([case.predicted * (case.predicted_persons == person) for person in case.scores])
    np.savez_compressed(folder / case.name, MASKS=people, DETS=[[0, 0, 1, 1, score] for score in case.scores.values()])


def mhp(folder, case):
    for index, person in enumerate(case.scores, 1):
        ids = case.predicted * (case.predicted_persons == person)
        save(folder / "parsing_annos" / f"{case.name}_04_{index:02}.png", np.dstack([ids, ids * 0, ids * 0]))
    scores = {one.name: dict(enumerate(one.scores.values(), 1)) for one in CASES}
    (folder / "scores.json").write_text(json.dumps(scores))


# A mask for each person cannot hold a class that belongs to nobody.
OWNED = [case._replace(predicted=case.predicted * (case.predicted_persons > 0)) for case in CASES]
OF_OWNED = flat(scorer_of(OWNED).compute().values())


@pytest.mark.parametrize(
    ("write", "expected"),
    [(segnext, SEMANTIC), (x_decoder, SEMANTIC), (aiparsing, EXPECTED), (uniparser, OF_OWNED), (mhp, OF_OWNED)],
)
def test_the_saved_output_of_other_systems(folders, tmp_path, write, expected):
    (tmp_path / "theirs").mkdir()
    for case in CASES:
        write(tmp_path / "theirs", case)
    assert flat(score_parsing(folders[0], tmp_path / "theirs").values()) == expected


def test_pickled_arrays_are_not_loaded(folders, tmp_path):
    (tmp_path / "theirs").mkdir()
    np.savez(tmp_path / "theirs/image20", MASKS=CASES[0].predicted[None], DETS=np.array([1], object))
    with pytest.raises(IvqaError, match=r"image20\.npz: needs MASKS"):
        score_parsing(folders[0], tmp_path / "theirs", missing_as_empty=True)


def test_predictions_with_a_list_of_their_own_are_matched_by_name(folders):
    (folders[1] / "classes.txt").write_text("\n".join(name.title() for name in reversed(CLASSES.names[1:])))
    for case in CASES:
        save(folders[1] / "semantic" / f"{case.name}.png", (7 - case.predicted) % 7)
    assert flat(score_parsing(*folders).values()) == EXPECTED


def test_a_zip_archive_reads_like_its_folder(folders, tmp_path):
    with zipfile.ZipFile(tmp_path / "pred.zip", "w") as archive:
        for file in folders[1].rglob("*.*"):
            archive.write(file, file.relative_to(tmp_path))
    assert flat(score_parsing(folders[0], tmp_path / "pred.zip").values()) == EXPECTED


def test_images_of_one_name_are_told_apart_by_their_folders(tmp_path):
    cases = [case._replace(name=f"day{number}/photo") for number, case in enumerate(CASES)]
    truth, prediction = write_cases(tmp_path, cases)
    assert flat(score_parsing(truth, prediction).values()) == EXPECTED
    shutil.rmtree(prediction)
    save(prediction / "photo.png", CASES[0].predicted)
    with pytest.raises(IvqaError, match="could be the prediction for"):
        score_parsing(truth, prediction, missing_as_empty=True)


def test_the_label_sheet_says_which_images_are_for_testing_and_training(folders):
    (folders[0] / "labels.csv").write_text("image,person,split\nimage21.jpg,1,test\nimage22.jpg,1,train\n")
    assert score_parsing(*folders).values() == scorer_of(CASES[1:2]).compute().values()
    assert score_parsing(*folders, Selection(split="all")).images == len(CASES)
    assert [image.name for image in load_labelled(folders[0], usual_split="train").images] == ["image22"]


@pytest.mark.parametrize("form", ["labelme", "coco", "masks", "data set"])
def test_every_format_of_one_source_gives_the_same_maps(rendered, tmp_path, cli, form):
    scenes, folder = rendered
    if form == "data set":
        assert cli("build", folder, "--out", tmp_path / "other", "--split", "test").status == 0
    else:
        convert(folder, tmp_path / "other", form)
    results = score_parsing(tmp_path / "other", scenes, default_score=1, workers=2)
    assert set(flat(results.values()).values()) == {1.0}
    assert results.people["all"] == sum(len(scene.people) for scene in scenes)


def drawn(folder, *shapes):
    folder.mkdir()
    square = {"points": [[0, 0], [4, 0], [4, 4], [0, 4]], "shape_type": "polygon", "group_id": 0}
    record = {"shapes": [square | shape for shape in shapes], "imageWidth": 8, "imageHeight": 8, "imagePath": "a.jpg"}
    (folder / "a.json").write_text(json.dumps(record))
    return folder


def test_drawn_labels_follow_the_users_list_even_where_ours_would_join_them(tmp_path):
    (tmp_path / "mine.txt").write_text("shorts\ntrousers\n")
    truth, prediction = (
        drawn(tmp_path / "a", {"label": "Shorts"}),
        drawn(tmp_path / "b", {"label": "trousers", "score": 1}),
    )
    assert score_parsing(truth, prediction).values()["app50"]["all"] == 1
    assert score_parsing(truth, prediction, Selection(tmp_path / "mine.txt")).values()["app50"]["all"] == 0


@pytest.mark.parametrize(
    ("shape", "message"),
    [({"label": "wing"}, "'wing' is not a class"), ({"label": "crutch", "shape_type": "rectangle"}, "only a box")],
)
def test_a_shape_that_cannot_be_scored_is_refused_by_name(tmp_path, shape, message):
    with pytest.raises(IvqaError, match=rf"a\.json: .*{message}"):
        score_parsing(drawn(tmp_path / "a", {"label": "crutch"}), drawn(tmp_path / "b", shape))


def test_one_of_our_labels_is_refused_too_if_the_users_list_lacks_it(tmp_path):
    truth = drawn(tmp_path / "a", {"label": "crutch"})
    with pytest.raises(IvqaError, match="'hat' is not a class"):
        score_parsing(truth, drawn(tmp_path / "b", {"label": "hat"}), Selection(CLASSES))


def test_an_embedded_photo_is_read_and_no_copy_of_it_stays(tmp_path):
    photo, path = png_bytes(np.zeros((8, 8), np.uint8)), drawn(tmp_path / "a", {"label": "crutch"}) / "a.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"imageData": base64.b64encode(photo).decode()}))
    scratch = scratch_folder().parent
    before = set(scratch.rglob("*.png"))
    assert load_labelled(path.parent).images[0].photo() == photo
    assert set(scratch.rglob("*.png")) == before


def test_cihp_is_scored_in_its_own_classes(shared):
    folder = shared / "real/cihp/model_output"
    results = score_parsing(folder, folder, default_score=1)
    assert len(results.classes) == 19
    assert results.values()["appvol"] == {"all": 1, "common": 1, "disability": None}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("classes: [a, A]", "listed twice"),
        ("{0: background, 2: a}", "gaps"),
        ("{classes: [a], groups: {disability: [b]}}", "not among the classes"),
        ("{classes: [a], groups: [a]}", "not a map"),
        ("{classes: [a], format_version: 2}", "Upgrade"),
        ("[]", "has 0 classes"),
    ],
)
def test_a_bad_class_list_is_refused(tmp_path, text, message):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(IvqaError, match=rf"mine\.yaml.*{message}"):
        read_classes(tmp_path / "mine.yaml")
