"""The real huggingface_hub client against a stand-in Hub. No other host can be reached from here."""

import io
import json
import shutil
import socket
from types import SimpleNamespace

import datasets
import pyarrow.parquet as pq
import pytest
import yaml
from PIL import ExifTags, Image

import ivqa
from ivqa.core.errors import IvqaError
from ivqa.data.build import build
from ivqa.data.loading import open_split
from ivqa.hub.push import push
from ivqa.hub.upload import upload
from ivqa.hub.withdraw import withdraw
from tests.data.refusals import older_data_set
from tests.data.stand_in_hub import HANG_UP, stand_in_hub
from tests.scenes.fixtures import figure, save_image, save_labelme
from tests.studio import reference, save_replies

pytestmark = pytest.mark.filterwarnings("ignore:Use 'content=:DeprecationWarning")  # inside huggingface_hub

REPO = "lab/limbs"
TERMS = {"licence": "CC BY 4.0", "consent": "yes"}
SHEET = """image,person,action,split,group,consent,description,ward
smith_0.jpg,maria,walking,train,smith-family,Yes,Has a left below-knee prosthesis.,north
smith_1.jpg,maria,running,train,smith-family,,,
smith_2.jpg,maria,cycling,test,,,,
smith_3.jpg,maria,cooking,test,,No,,
smith_4.jpg,maria,reading,test,,pending,,
smith_5.jpg,maria,waving,test,,,,
"""


def build_clinic(folder, sheet=SHEET):
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "photographer-smith"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitudeRef] = "N"
    for number in range(6):
        shapes = figure({"left_calf": "left_calf_prosthesis_functional"}, group="maria")
        save_labelme(folder / "photos", f"smith_{number}.jpg", shapes)
        save_image(folder / "photos" / f"smith_{number}.jpg", seed=number, exif=exif)
    (folder / "photos" / "labels.csv").write_text(sheet)
    build(folder / "photos", folder / "data")
    shutil.rmtree(folder / "photos")
    return folder / "data"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build_clinic(tmp_path_factory.mktemp("clinic"))


@pytest.fixture
def data(built, tmp_path):
    return shutil.copytree(built, tmp_path / "data")


@pytest.fixture(autouse=True)
def hub(tmp_path, monkeypatch):
    with stand_in_hub(tmp_path / "hub_cache") as hub:
        hub.waits = []
        monkeypatch.setattr("ivqa.data.card._plot", lambda *_: b"drawing takes most of a small push's time")
        monkeypatch.setattr("tenacity.nap.time", SimpleNamespace(sleep=hub.waits.append))
        monkeypatch.setattr(datasets.config, "HF_ENDPOINT", hub.url)
        monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(datasets.config, "HF_UPDATE_DOWNLOAD_COUNTS", False)
        monkeypatch.setattr(datasets.config, "USE_PARQUET_EXPORT", False)
        monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / "datasets_cache")
        yield hub


def rows_in(content):
    return pq.read_table(io.BytesIO(content)).to_pylist()


def actions_on_hub(split, name=REPO, **options):
    return sorted(one.scene.people[0].action for one in open_split(name, split, **options).examples())


def header_of(repo):
    return yaml.safe_load(repo.files["README.md"].decode().split("---\n")[1])


def check_one_full_copy(repo):
    assert (actions_on_hub("train"), actions_on_hub("test")) == (["running", "walking"], ["cycling", "waving"])
    listed = [path for config in header_of(repo)["configs"] for one in config["data_files"] for path in one["path"]]
    assert sorted(listed) == sorted(path for path in repo.files if path.endswith(".parquet"))


def test_the_guard_stops_a_connection_to_any_other_server():
    with socket.create_server(("127.0.0.1", 0)) as other, socket.socket() as client:
        with pytest.raises(pytest.fail.Exception):
            client.connect(other.getsockname())
        with pytest.raises(pytest.fail.Exception):
            socket.create_connection(other.getsockname())


def test_a_push_is_private_and_scores_back(hub, data, tmp_path, cli):
    done = cli("push", data, REPO, "--license", "CC BY 4.0", "--consent", "yes")
    assert done.status == 0
    repo = hub.repos[REPO]
    assert (repo.private, len(repo.commits), header_of(repo)["license"]) == (True, 2, ["cc-by-4.0"])
    check_one_full_copy(repo)
    replies = save_replies(tmp_path / "replies.jsonl", REPO, reference)
    assert cli("score", "--data", REPO, "--answers", replies, "--out", tmp_path / "run").status == 0
    assert {
        task["value"] for task in json.loads((tmp_path / "run" / "results.json").read_text())["tasks"].values()
    } == {1}


def test_no_name_path_exif_or_key_goes_up(hub, data, tmp_path):
    push(data, REPO, per_task=True, **TERMS)
    key = json.loads((data / "publishing-key.json").read_text())
    for path, content in hub.repos[REPO].files.items():
        text = repr(rows_in(content) if path.endswith(".parquet") else content)
        assert not [word for word in ("smith", "maria", "Exif", str(tmp_path), key["secret"]) if word in text], path
    first, second = (one.scene for one in open_split(REPO, "train").examples())
    assert first.group == second.group
    assert {key["images"][first.image_id], key["images"][second.image_id]} == {"smith_0.jpg", "smith_1.jpg"}
    assert (data / "publishing-key.json").stat().st_mode & 0o077 == 0


def test_datasets_loads_every_config_from_the_hub(hub, data):
    push(data, REPO, per_task=True, **TERMS)
    assert datasets.load_dataset(REPO)["test"][0]["image"].size == (120, 90)
    actions = datasets.load_dataset(REPO, "action", split="train")
    assert (sorted(actions["answer"]), actions[0]["image"].size) == (["running", "walking"], (120, 90))
    prompts = []
    ivqa.evaluate(
        lambda _, text: prompts.append(text) or "", data.parent / "run", data=REPO, split="train", tasks=["action"]
    )
    assert list(actions["prompt"]) == prompts and list(actions["target"]) == list(actions["answer"])


def test_a_private_push_to_a_public_repository_sends_nothing(hub, data, cli):
    hub.add(REPO, private=False)
    done = cli("push", data, REPO, "--licence", "CC0-1.0", "--consent", "yes")
    assert (done.status, set(hub.calls) - {None}) == (2, {"info"})
    assert "is public" in done.err
    with pytest.raises(IvqaError, match="is public"):
        upload(data, REPO, "model")
    assert set(hub.calls) - {None} == {"info", "create"}


def test_the_gate_comes_before_the_files_and_going_public_after(hub, data):
    state = push(data, REPO, public=True, gated="manual", **TERMS).state
    assert (state.is_public, hub.repos[REPO].gated) == (True, "manual")
    assert [call for call in dict.fromkeys(hub.calls) if call in ("settings", "put")] == ["settings", "put"]
    assert [call for call in hub.calls if call in ("settings", "commit")] == ["settings", "commit", "settings"]
    assert "extra_gated_fields" in header_of(hub.repos[REPO])


def test_missing_terms_are_asked_for_together(hub, data):
    with pytest.raises(IvqaError, match=r"(?s)4 images state no licence.*--licence.*3 images state no consent"):
        push(data, REPO)
    with pytest.raises(IvqaError, match="write `yes`"):
        push(data, REPO, licence="CC0-1.0", consent="no")
    assert not hub.repos


def test_a_path_in_a_tag_stops_the_push_until_it_is_dropped(hub, tmp_path):
    data = build_clinic(tmp_path, SHEET.replace("north", "C:\\ward\\smith"))
    with pytest.raises(IvqaError, match="--drop-tags ward"):
        push(data, REPO, **TERMS)
    with pytest.raises(IvqaError, match="no image has the tag 'wart'"):
        push(data, REPO, drop_tags=["wart"], **TERMS)
    push(data, REPO, drop_tags=["Ward"], **TERMS)
    assert "ward" not in repr(list(open_split(REPO, "train").examples()))


def test_a_dry_run_shows_all_free_text_and_contacts_nobody(hub, data, tmp_path, cli):
    (data / "about.md").write_text("Approved by the ethics board.")
    flags = "--licence", "CC0-1.0", "--consent", "yes", "--credit", "The lab", "--out", tmp_path / "copy"
    done = cli("push", data, REPO, "--dry-run", *flags)
    for text in ("Has a left below-knee prosthesis.", "'north'", "The lab", "ethics board", "data/test-00000-"):
        assert text in done.out
    assert "cooking" not in done.out.partition("description:")[0]
    assert "ethics board" in (tmp_path / "copy" / "README.md").read_text()
    assert (done.status, hub.calls, (data / "publishing-key.json").exists()) == (0, [], False)


@pytest.mark.parametrize(("fault", "wait"), [(429, 8), (503, 2), (HANG_UP, 2)])
def test_a_commit_is_tried_again_and_made_once(hub, data, fault, wait):
    hub.faults["commit"] = [fault]
    push(data, REPO, **TERMS)
    assert (hub.waits, len(hub.repos[REPO].commits)) == ([wait], 2)
    check_one_full_copy(hub.repos[REPO])


def test_an_interrupted_push_shows_nothing_and_resumes(hub, data):
    hub.faults["put"] = [None, 403, 403]
    with pytest.raises(IvqaError, match="answered 403"):
        push(data, REPO, public=True, **TERMS)
    repo = hub.repos[REPO]
    assert (list(repo.files), repo.private, len(repo.store)) == ([".gitattributes"], True, 1)
    hub.calls.clear()
    hub.faults.clear()
    push(data, REPO, public=True, **TERMS)
    assert hub.calls.count("put") == 2  # of two shards and the plot, one was there
    check_one_full_copy(repo)


def test_a_rerun_after_a_lasting_429_leaves_one_copy_and_keeps_other_configs(hub, data):
    theirs = {"config_name": "poses", "data_files": [{"split": "train", "path": ["data/poses.parquet"]}]}
    card = f"---\n{yaml.safe_dump({'configs': [theirs], 'language': ['en']})}---\n"
    repo = hub.add(REPO, True, {"README.md": card.encode(), "data/poses.parquet": b"theirs"})
    push(data, REPO, per_task=True, licence="CC0-1.0", consent="yes")
    hub.faults["commit"] = [429] * 6
    with pytest.raises(IvqaError, match="answered 429"):
        push(data, REPO, **TERMS)
    push(data, REPO, **TERMS)
    push(data, REPO, **TERMS)
    check_one_full_copy(repo)
    header = header_of(repo)
    assert (header["configs"][-1], header["language"], len(repo.commits)) == (theirs, ["en"], 3)
    assert "action" in [config["config_name"] for config in header["configs"]]


def test_another_key_is_refused(hub, data):
    push(data, REPO, **TERMS)
    (data / "publishing-key.json").rename(data.parent / "moved.json")
    with pytest.raises(IvqaError, match="another key"):
        push(data, REPO, **TERMS)
    assert push(data, REPO, key=data.parent / "moved.json", **TERMS).state.revision == hub.repos[REPO].at()[0]


def test_a_revision_stays_pinned_and_streaming_saves_no_shard(hub, data, tmp_path):
    first = push(data, REPO, **TERMS).state.revision
    opened = open_split(REPO, "test", stream=True)
    push(data, REPO, licence="CC0-1.0", consent="yes")
    assert (opened.source, opened.example(1).scene.licence) == (f"{REPO}@{first}", "CC BY 4.0")
    assert opened.cases()
    assert not list((tmp_path / "hub_cache").rglob("*.parquet"))
    assert [open_split(name).example(0).scene.licence for name in (f"{REPO}@{first}", REPO)] == ["CC BY 4.0", "CC0-1.0"]
    for name in (f"{REPO}@v9", "lab/other"):
        with pytest.raises(IvqaError, match="Check the name and the revision"):
            open_split(name)


def test_a_withdrawn_photo_leaves_every_config_the_history_and_later_pushes(hub, data, tmp_path, cli):
    photo = next(one.scene.image for one in open_split(data, "train").examples() if one.scene.image_id == "smith_1.jpg")
    push(data, REPO, per_task=True, licence="CC0-1.0", consent="yes")
    push(data, REPO, **TERMS)
    repo, key_before = hub.repos[REPO], (data / "publishing-key.json").read_text()

    def copies():
        shards = [content for content in repo.store.values() if content.startswith(b"PAR1")]
        return sum(row["image"]["bytes"] == photo for shard in shards for row in rows_in(shard))

    assert cli("withdraw", REPO, "smith_1.jpg", "--data", data).status == 2
    assert cli("withdraw", REPO, "smith_9.jpg", "--data", data, "--yes").status == 2
    hub.faults["squash"] = [403]
    assert cli("withdraw", REPO, "smith_1.jpg", "--data", data, "--yes").status == 2
    assert copies() > 2
    assert cli("withdraw", REPO, "smith_1.jpg", "--data", data, "--yes").status == 0
    assert (copies(), len(repo.commits), repo.private, actions_on_hub("train")) == (0, 1, True, ["walking"])
    assert all(content in repo.store.values() for path, content in repo.files.items() if path.endswith(".parquet"))

    # A colleague's older key knows of no withdrawal, and the photo has a new name.
    (tmp_path / "key.json").write_text(key_before)
    (tmp_path / "again").mkdir()
    (tmp_path / "again" / "renamed.jpg").write_bytes(photo)
    save_labelme(tmp_path / "again", "other.jpg", figure(), seed=9)
    (tmp_path / "again" / "renamed.json").write_text('{"shapes": []}')
    build(tmp_path / "again", tmp_path / "rebuilt", split="test")
    assert push(tmp_path / "rebuilt", REPO, key=tmp_path / "key.json", **TERMS).left_out == {"withdrawn": 1}


def test_consent_taken_back_is_reported_and_keeps_the_history_private(hub, data, tmp_path):
    photo = next(one.scene.image for one in open_split(data, "train").examples() if one.scene.image_id == "smith_0.jpg")
    push(data, REPO, **TERMS)
    later, key = build_clinic(tmp_path / "later", SHEET.replace("Yes", "no")), data / "publishing-key.json"
    with pytest.raises(IvqaError, match="its history holds 1 images"):
        push(later, REPO, key=key, public=True, **TERMS)
    (dropped,) = push(later, REPO, key=key, **TERMS).only_in_history
    assert withdraw(REPO, [dropped]).images == [dropped]
    assert push(later, REPO, key=key, public=True, **TERMS).state.is_public

    for name, seed in (("renamed.jpg", 8), ("other.jpg", 9)):
        save_labelme(tmp_path / "again", name, figure(), seed=seed)
    (tmp_path / "again" / "renamed.jpg").write_bytes(photo)
    build(tmp_path / "again", tmp_path / "rebuilt", split="test")
    assert push(tmp_path / "rebuilt", REPO, key=key, public=True, **TERMS).left_out == {"withdrawn": 1}


def test_withdrawing_names_the_rest_of_the_group(hub, data):
    push(data, REPO, **TERMS)
    assert withdraw(REPO, ["smith_0.jpg"], data=data).related == ["smith_1.jpg"]


def test_a_model_folder_is_uploaded_without_its_hidden_files(hub, tmp_path):
    (tmp_path / "adapter").mkdir()
    for name in ("adapter_model.safetensors", "README.md", ".ivqa.lock"):
        (tmp_path / "adapter" / name).write_text(name)
    state = upload(tmp_path / "adapter", REPO, "model")
    assert (state.url, state.is_public) == (f"{hub.url}/{REPO}", False)
    assert state.files == {".gitattributes", "adapter_model.safetensors", "README.md"}


def test_withdrawing_removes_what_a_killed_build_left(hub, data):
    push(data, REPO, **TERMS)
    shutil.copy(next(data.rglob("train*.parquet")), data / "data" / "test-00001-0123456789abcdef.parquet")
    shutil.copytree(data / "data", data / ".building" / "data")
    withdraw(REPO, ["smith_0.jpg"], data=data)
    assert stored_ids(data) == ["smith_1.jpg", "smith_2.jpg", "smith_5.jpg"]


def stored_ids(data):
    return sorted(row["image_id"] for shard in data.rglob("*.parquet") for row in rows_in(shard.read_bytes()))


def test_withdrawing_clears_the_folder_for_good_and_names_what_still_holds_the_photo(
    hub, data, tmp_path, cli, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    push(data, REPO, **TERMS)
    for split in ("train", "test"):
        ivqa.evaluate(lambda *_: "none", tmp_path / "runs" / split, data=data, split=split, tasks=["counting"])
    ivqa.export(data, tmp_path / "for_trl", "trl")
    cached = ivqa.load(data, split="train").cache_files[0]["filename"]
    done = cli("withdraw", REPO, "smith_0.jpg", "--data", data, "--yes")
    assert all(str(path) in done.out for path in (tmp_path / "runs/train", tmp_path / "for_trl", cached))
    assert "runs/test" not in done.out
    assert tmp_path / "for_trl" in withdraw(REPO, ["smith_0.jpg"], data=data).holders
    build_clinic(tmp_path)
    assert stored_ids(data) == ["smith_1.jpg", "smith_2.jpg", "smith_5.jpg"]


def test_a_photo_that_only_the_key_lists_as_withdrawn_is_skipped(hub, data, tmp_path):
    push(data, REPO, **TERMS)
    withdraw(REPO, ["smith_0.jpg"], key=shutil.copy(data / "publishing-key.json", tmp_path / "key.json"))
    shutil.copy(tmp_path / "key.json", data / "publishing-key.json")
    assert "smith_0.jpg" in stored_ids(data)
    assert [one.scene.image_id for one in open_split(data, "train").examples()] == ["smith_1.jpg"]


def test_refused_rows_of_a_folder_that_was_uploaded_by_hand_are_skipped(hub, tmp_path):
    upload(older_data_set(tmp_path / "older"), REPO, "dataset")
    assert [one.scene.image_id for one in open_split(REPO).examples()] == ["a.png", "d.png"]
