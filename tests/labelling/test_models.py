"""Drafts and tracing."""

import threading

import pytest

import ivqa
from tests.labelling.served import PERSON, stored
from tests.models.server import completion, mock_server
from tests.scenes.fixtures import save_labelme, shape


def test_a_draft_feeds_nothing_until_it_is_accepted_and_done(photos, serve):
    app = serve(detector="scripted")
    tab = app.get("labels", name="c.jpg")
    app.wait_for_drafts()
    assert set(app.states().values()) == {"drafted"} and stored(photos)["shapes"] == []
    app.post("labels", tab, name="c.jpg")  # a draft that arrives makes no tab stale
    app.save("a.jpg", shapes=app.get("labels", name="a.jpg")["draft"]["shapes"], is_draft_closed=True, state="done")
    [scene] = ivqa.read_source(photos).scenes
    assert (scene.image_id, scene.people[0].box, scene.tags) == ("a.jpg", PERSON, {"model_made": "scripted"})

    save_labelme(photos, "b.jpg", [shape("person", PERSON)], ivqa=stored(photos, "b.json")["ivqa"])  # in another tool
    assert len(ivqa.read_source(photos).scenes) == 2


@pytest.mark.slow
def test_an_endpoint_drafts_parts_and_gets_no_photo_that_may_be_refused(photos, serve):
    (photos / "labels.csv").write_text("image,consent,notes\nb.jpg,no,\nc.jpg,,withdrew in May\n")
    found = {"any person": "[100,0,600,1000]", "any left below-knee prosthesis": "[400,500,500,1000]"}

    def respond(call):
        return completion(next((box for thing, box in found.items() if thing in call.text), "none"))

    with mock_server(respond) as endpoint:
        app = serve(model=ivqa.ModelSettings(model="served", endpoint=endpoint.url, api_key_env=None))
        status = app.wait_for_drafts()
    assert (status["error"], status["withheld"]) == ("", 2)
    assert len({call.body["messages"][-1]["content"][0]["image_url"]["url"] for call in endpoint.calls}) == 1
    drafted = app.get("labels", name="a.jpg")["draft"]["shapes"]
    assert [(one["label"], one["person"], one["box"]) for one in drafted] == [
        ("person", "1", [12, 0, 72, 90]),
        ("left_calf_prosthesis", "1", [48, 45, 60, 90]),
    ]


@pytest.mark.slow
def test_a_parser_drafts(photos, serve, tmp_path):
    from ivqa.parsing.parser.networks import load_parser
    from tests.studio import make_studio

    settings = ivqa.ParserSettings(backbone="test_resnet", pretrained=False, image_size=64, images_per_step=2, steps=1)
    ivqa.build(make_studio(tmp_path / "studio", 2), tmp_path / "data", split="train")
    ivqa.train_parser(tmp_path / "data", tmp_path / "parser", settings)
    parser = load_parser(tmp_path / "parser")
    parser.network.class_bias.data[parser.classes.names.index("wheelchair")] = 100
    parser.save(tmp_path / "sure")
    app = serve(parser=tmp_path / "sure")
    assert app.wait_for_drafts()["error"] == ""
    shapes = app.get("labels", name="a.jpg")["draft"]["shapes"]
    assert "wheelchair" in [one["label"] for one in shapes]
    assert all(one["outlines"] and one["made_by"] == "a parser" for one in shapes)


@pytest.mark.slow
def test_without_weights_the_rest_still_works(photos, serve, tmp_path):
    (tmp_path / "empty").mkdir()
    app = serve(segmenter=str(tmp_path / "empty"), detector=str(tmp_path / "empty"))
    assert (
        "Draw a box instead"
        in app.post("trace", {"label": "person", "clicks": [[5, 5, True]]}, 400, name="a.jpg")["error"]
    )
    assert "cannot be loaded" in app.wait_for_drafts()["error"]
    app.label("a.jpg")
    assert app.states()["a.jpg"] == "done"


@pytest.mark.slow
def test_other_models_wait_for_a_click_even_one_that_fails():
    import torch

    from ivqa.labelling.sam import other_models_paused

    layer = torch.nn.Identity()
    other = threading.Thread(target=layer, args=[1], daemon=True)
    with pytest.raises(ZeroDivisionError), other_models_paused():
        other.start()
        other.join(0.3)
        assert other.is_alive()
        layer(1) / 0
    other.join(60)
    assert not other.is_alive()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("consent.csv", "image,consent\nward/a.jpg,no\n"),
        ("labels (1).csv", "file,ok to share\na.jpg,0\n"),
        ("labels.csv", "image,action\nward/a.jpg,walking,withdrew consent\n"),
        ("labels.csv", "image,consent\naa.jpg,no\n"),
        ("ward/source.yaml", "consent: no\n"),
    ],
)
def test_an_endpoint_gets_no_photo_whose_refusal_stands_elsewhere(photos, serve, name, text):
    (photos / "ward").mkdir()
    for photo in list(photos.glob("*.jpg")):
        photo.rename(photos / "ward" / photo.name)
    (photos / name).write_text(text)
    with mock_server(lambda call: completion("none")) as endpoint:
        status = serve(model=ivqa.ModelSettings(model="served", endpoint=endpoint.url)).wait_for_drafts()
    assert (status["error"], status["withheld"], endpoint.calls) == ("", 3, [])
