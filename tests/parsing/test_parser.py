import json
import random
import shutil
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
import torch
import transformers
from PIL import Image
from safetensors.torch import load_file

import ivqa
from ivqa.core.errors import IvqaError
from ivqa.parsing.classes import OUR_CLASSES, ClassList
from ivqa.parsing.labelled import LabelledImage
from ivqa.parsing.load import Selection, load_labelled
from ivqa.parsing.maps import Maps
from ivqa.parsing.parser import losses, train
from ivqa.parsing.parser.augment import as_inputs, augmented, side_swap
from ivqa.parsing.parser.inference import parse
from ivqa.parsing.parser.look import people_from_votes
from ivqa.parsing.parser.networks import load_parser
from ivqa.parsing.parser.samples import Sample, Samples, View
from ivqa.parsing.parser.settings import ParserSettings
from ivqa.parsing.parser.train import score_parser, train_parser
from ivqa.parsing.saving import save_predictions
from ivqa.parsing.score import score_parsing
from ivqa.scenes.images import open_upright
from ivqa.scenes.source import read_source
from ivqa.training.run import read_log
from tests.flags import with_flags
from tests.parsing.cases import save

TINY = ParserSettings(
    backbone="test_resnet", pretrained=False, image_size=64, images_per_step=2, steps=2, dtype="float32"
)
TINY_FLAGS = ["--backbone", "test_resnet", "--no-pretrained", "--image-size", 64, "--images-per-step", 2, "--steps", 2]
BLOCK_CLASSES = ["background", "upper_clothes", "left_calf_residual", "right_calf_residual"]


def tiny(**changes):
    return TINY.model_copy(update=changes)


@pytest.fixture(scope="module")
def blocks(tmp_path_factory):
    """Two figures of blocks in each image. A limb's side shows only in which side of the trunk it hangs from."""
    folder, rng = tmp_path_factory.mktemp("blocks"), np.random.default_rng(0)
    for index in range(16):
        classes, persons = np.zeros((2, 96, 128), np.uint8)
        for person, start in ((1, 0), (2, 64)):
            left, top = start + rng.integers(4, 20), rng.integers(4, 28)
            classes[top : top + 32, left : left + 40] = 1
            classes[top + 32 : top + 60, left + 24 : left + 40] = 2  # never the other side: only flips can teach that
            persons[:, start : start + 64] = person * (classes[:, start : start + 64] > 0)
        pixels = np.array([[40, 90, 40], [40, 60, 230], [230, 170, 130]], np.uint8)[classes]
        split = "train" if index < 12 else "validation" if index < 14 else "test"
        for kind, ids in (("images", pixels), ("semantic", classes), ("person", persons)):
            save(folder / split / kind / f"{index}.png", ids)
    (folder / "classes.txt").write_text("\n".join(BLOCK_CLASSES))
    return folder


@pytest.fixture(scope="module")
def learnt(blocks, tmp_path_factory):
    settings = tiny(steps=150, images_per_step=4, validate_every=75, learning_rate=4e-3)
    return train_parser(blocks, tmp_path_factory.mktemp("run") / "run", settings)


def test_the_fcn_learns_parts_and_people(learnt, blocks, tmp_path, cli):
    assert cli("parsing", "predict", learnt.parent, blocks, "--out", tmp_path / "said").status == 0
    results = score_parsing(blocks, tmp_path / "said")
    assert results.images == 2
    assert min(one.iou.value for one in results.classes if one.iou) > 0.75
    assert results.values()["app50"]["common"] == results.values()["pcp50"]["common"] == 1
    assert [line["step"] for line in read_log(learnt.parent) if "validation" in line] == [75, 150]


def test_a_stopped_prediction_is_resumed_and_follows_a_new_refusal(learnt, blocks, tmp_path, monkeypatch):
    photos, out, parsed = shutil.copytree(blocks / "train/images", tmp_path / "photos"), tmp_path / "out", []

    def parse_until_stopped(*arguments):
        parsed.append(arguments)
        if len(parsed) == 5:
            raise KeyboardInterrupt
        return parse(*arguments)

    monkeypatch.setattr("ivqa.parsing.parser.predict.parse", parse_until_stopped)
    with pytest.raises(KeyboardInterrupt):
        ivqa.predict_parsing(learnt, photos, out)
    assert (ivqa.predict_parsing(learnt, photos, out), len(parsed)) == (12, 13)
    (photos / "labels.csv").write_text("image,consent\n0.png,no\n")
    assert (ivqa.predict_parsing(learnt, photos, out), len(parsed)) == (11, 13)
    assert (out / "photos.csv").read_text("utf-8-sig").splitlines()[:2] == [
        "image,people,limb_differences,aids",
        "1.png,2,person 1: left_calf_residual; person 2: left_calf_residual,",
    ]
    assert (
        (out / "photos.html").read_text().count("<img") == len([*out.glob("semantic/*")]) == len([*out.glob(".maps/*")])
    )
    ivqa.predict_parsing(learnt, photos, tmp_path / "to_correct", "xanylabeling", limit=1)
    with pytest.raises(IvqaError, match="may have been corrected"):
        ivqa.predict_parsing(learnt, photos, tmp_path / "to_correct", "xanylabeling", limit=1)


def test_flips_teach_the_side_that_the_data_never_shows(learnt, blocks):
    image = load_labelled(blocks).images[0]
    mirror = open_upright(image.photo()).transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    said = parse(load_parser(learnt), mirror, flip=False).classes
    assert (said[image.maps().classes[:, ::-1] == 2] == 3).mean() > 0.75


def test_a_trained_parser_is_a_start_for_other_classes(learnt, rendered, tmp_path):
    settings = tiny(model=str(learnt.parent), steps=1, backbone_rate_share=0)
    later = load_parser(train_parser(rendered[0], tmp_path / "run", settings))
    assert later.classes == OUR_CLASSES
    first_layers = (next(one.network.backbone.parameters()) for one in (later, load_parser(learnt)))
    assert torch.equal(*first_layers)


def tiny_segformer():
    sizes = {"depths": [1] * 4, "hidden_sizes": [8] * 4, "num_attention_heads": [1] * 4, "decoder_hidden_size": 8}
    return transformers.SegformerForSemanticSegmentation(transformers.SegformerConfig(**sizes))


def tiny_mask2former():
    stages = [f"stage{number}" for number in range(1, 5)]
    backbone = transformers.SwinConfig(
        embed_dim=8, depths=[1] * 4, num_heads=[1] * 4, window_size=2, out_features=stages
    )
    widths = ("feature_size", "mask_feature_size", "hidden_dim", "encoder_feedforward_dim", "dim_feedforward")
    counts = {"encoder_layers": 1, "decoder_layers": 2, "num_attention_heads": 2, "num_queries": 24}
    config = transformers.Mask2FormerConfig(
        backbone_config=backbone, train_num_points=64, **dict.fromkeys(widths, 32), **counts
    )
    return transformers.Mask2FormerForUniversalSegmentation(config)


@pytest.mark.parametrize("make", [tiny_segformer, tiny_mask2former])
def test_transformers_models_train_and_stay_plain_transformers_folders(make, blocks, tmp_path):
    torch.manual_seed(0)
    model = make()
    model.save_pretrained(tmp_path / "model")
    settings = tiny(model=str(tmp_path / "model"), steps=20, learning_rate=1e-2, validate_every=0)
    folder = train_parser(blocks, tmp_path / "run", settings)
    logged = [line["loss"] for line in read_log(folder.parent)]
    assert np.mean(logged[-4:]) < 0.85 * np.mean(logged[:4])
    assert list(type(model).from_pretrained(folder).config.id2label.values()) == BLOCK_CLASSES
    parser = load_parser(folder)
    assert all(parser.weight_groups().values())
    values = score_parser(parser, load_labelled(blocks).images).values()
    assert values["miou"]["all"] is not None and values["app50"]["all"] is None


def test_a_resumed_run_equals_an_unbroken_one(rendered, tmp_path, monkeypatch):
    settings = tiny(steps=4, checkpoint_every=2)
    unbroken = train_parser(rendered[0], tmp_path / "a", settings)
    real, calls = train.parser_loss, iter(range(3))
    with monkeypatch.context() as patch, pytest.raises(StopIteration):
        patch.setattr(train, "parser_loss", lambda *given: (next(calls), real(*given))[1])
        train_parser(rendered[0], tmp_path / "b", settings)
    resumed = train_parser(rendered[0], tmp_path / "b", tiny(steps=4, checkpoint_every=2, memory_gb=0))
    torch.testing.assert_close(*(load_file(one / "model.safetensors") for one in (unbroken, resumed)), rtol=0, atol=0)
    with pytest.raises(IvqaError, match="data was"):
        train_parser(rendered[0][1:], tmp_path / "b", settings)


def test_the_commands_from_a_data_set_to_a_score(rendered, tmp_path, cli):
    assert cli("build", rendered[1], "--out", tmp_path / "data", "--split", "test").status == 0
    refused = cli("parsing", "train", tmp_path / "data", "--out", tmp_path / "run", *TINY_FLAGS)
    assert refused.status == 2 and not (tmp_path / "run").exists()
    assert (
        cli("parsing", "train", tmp_path / "data", "--split", "test", "--out", tmp_path / "run", *TINY_FLAGS).status
        == 0
    )
    assert cli("parsing", "predict", tmp_path / "run", tmp_path / "data", "--out", tmp_path / "said").status == 0
    assert json.loads(cli("parsing", "score", tmp_path / "data", tmp_path / "said", "--json").out)["app50"]["all"] == 0
    photo = rendered[1] / rendered[0][0].image_id
    assert cli("parsing", "predict", tmp_path / "run", photo, "--out", tmp_path / "one").status == 0
    assert Image.open(tmp_path / "one/semantic/000000.png").size == Image.open(photo).size
    assert cli("parsing", "predict", tmp_path / "run", photo, "--no-flip", "--out", tmp_path / "one").status == 2


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--backbone", "resnot"], "resnot: cannot be loaded"),
        (["--model", "/no/such/model"], "/no/such/model: cannot be loaded"),
        (["--image-size", 100], "multiple of 32"),
    ],
)
def test_a_bad_choice_leaves_nothing_behind(blocks, tmp_path, cli, flags, message):
    done = cli("parsing", "train", blocks, "--out", tmp_path / "run", *with_flags(TINY_FLAGS, flags))
    assert done.status == 2 and message in done.err and not (tmp_path / "run").exists()


def test_predictions_for_correction_read_back_and_feed_build(rendered, tmp_path, cli):
    scenes = rendered[0]
    predicted = []
    for image in load_labelled(scenes).images:
        maps = image.maps()
        predicted.append((image, Maps(maps.classes % 255, maps.persons, dict.fromkeys(range(1, 5), 0.5))))
    save_predictions(predicted, tmp_path / "said", OUR_CLASSES, "X-AnyLabeling", "a test")
    read = read_source(tmp_path / "said")
    assert not read.unknown and {scene.tags["model_made"] for scene in read.scenes} == {"a test"}
    assert [len(scene.people) for scene in read.scenes] == [len(scene.people) for scene in scenes]
    classes = score_parsing(scenes, tmp_path / "said").classes
    large = [one for one in classes if one.groups == ["disability"] and one.true_pixels > 20]  # specks are not saved
    assert len(large) > 3 and min(one.iou.value for one in large) > 0.9
    assert cli("build", tmp_path / "said", "--out", tmp_path / "data", "--split", "test").status == 0


def test_a_flipped_view_is_the_mirror_image_with_sides_swapped(rendered):
    samples = Samples.read(load_labelled(rendered[0], Selection(limit=1)), 128, 1)
    planes = torch.from_numpy(np.stack([samples.planes(0)] * 2))
    views = [View(0.501, 0.501, 1, 0, flipped) for flipped in (False, True)]
    pixels, targets = augmented(*as_inputs(planes, views, [random.Random(0), random.Random(0)]), side_swap(OUR_CLASSES))
    torch.testing.assert_close(pixels[0], pixels[1].flip(-1), atol=1e-3, rtol=0)
    assert torch.equal(targets.classes[0], planes[0, 3, 1::2, 1::2].long())
    pairs = torch.stack([targets.classes[0], targets.classes[1].flip(-1)]).flatten(1).unique(dim=1).T.tolist()
    names = {OUR_CLASSES.names[plain]: OUR_CLASSES.names[mirror] for plain, mirror in pairs if plain != 255}
    assert any(name.startswith("left") for name in names)
    assert all(b == a.replace("left", "@").replace("right", "left").replace("@", "right") for a, b in names.items())


def test_the_boundary_loss_weighs_the_socket_most_and_no_other_edges():
    classes = ClassList.of(["hair", "left_calf_residual", "left_calf_prosthesis_functional"])
    row = torch.tensor([0, 1, 0, 2, 3, 0, 255]).repeat_interleave(6)
    weights = losses.edge_weights(losses.roles(classes)[row[None, None]])[0, 0]
    shown = " ".join("".join(map(str, block)) for block in weights.view(-1, 6).tolist())
    assert shown == "000000 000000 000011 110033 330011 110000 000000"


def test_dice_is_the_mean_over_the_classes_present_and_skips_ignored_pixels():
    log_probs = torch.tensor([[0.8, 0.4, 0.1], [0.1, 0.5, 0.1], [0.1, 0.1, 0.8]]).log()[None, :, None]
    classes = torch.tensor([[[0, 1, 255]]])
    found = losses.dice_loss(log_probs, classes, losses.pixel_losses(log_probs, classes))
    assert found.item() == pytest.approx(1 - (1.6 / 3.2 + 1.0 / 2.6) / 2)


def test_sampling_repeats_images_of_rare_classes_and_aims_at_them():
    usual = Sample(None, (1, 1), {1: (0.5, 0.5)}, False, "")
    rare = usual._replace(places={1: (0.5, 0.5), 2: (0.95, 0.5)})
    samples = Samples(None, 64, [rare, *[usual] * 59], Counter({1: 60, 2: 1}))
    assert samples.epoch(False) == list(range(60))
    assert samples.epoch(True) == [0, 0, *range(60)]  # the root of 0.15 * 60 is 3

    def share_in_view(favour_rare):
        views = [samples.view(0, random.Random(seed), favour_rare) for seed in range(500)]
        return np.mean([view.x + 0.5 / view.zoom > 0.95 for view in views])

    assert share_in_view(True) > share_in_view(False) + 0.15


def test_true_pointers_cost_nothing_and_part_people_who_touch():
    persons = np.zeros((64, 64), np.int64)
    persons[10:50, 5:25], persons[20:60, 25:50] = 1, 2
    centres = torch.tensor([[0, 0], [15, 30], [37.5, 40]])[persons].permute(2, 0, 1) / 64
    offsets = centres - losses.pixel_places(64, 64, "cpu")
    assert losses.centre_loss(offsets[None], torch.from_numpy(persons)[None]) < 1e-5
    found, scores = people_from_votes(centres.numpy(), persons > 0, np.full(persons.shape, 0.9))
    assert (found * (persons > 0) == persons).all()
    assert scores == pytest.approx({1: 0.9, 2: 0.9}, abs=0.02)
    assert people_from_votes(centres.numpy(), persons < 0, persons)[1] == {}


def test_a_picture_of_another_size_than_its_mask_is_refused(blocks):
    source = load_labelled(blocks)
    odd = LabelledImage("odd", lambda: Maps(np.ones((5, 5), np.uint8), place="odd.png"), source.images[0].photo)
    with pytest.raises(IvqaError, match=r"odd\.png: is 5 x 5"):
        Samples.read(replace(source, images=[odd]), 64, 1)


def test_a_pickle_is_not_loaded_as_a_backbone(rendered, tmp_path):
    torch.save({}, tmp_path / "weights.pth")
    with pytest.raises(IvqaError, match="safetensors"):
        train_parser(rendered[1], tmp_path / "run", tiny(pretrained=True, backbone_weights=tmp_path / "weights.pth"))
