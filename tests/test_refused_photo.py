"""Every command that reads photos gets a refused one, and its pixels turn up in no output, cache or request."""

import json
import shutil

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import ivqa
from ivqa.models.chat import Chat
from tests.data.refusals import clinic, older_data_set, pictures_in, shows_refused
from tests.labelling.served import start
from tests.models.server import completion, mock_server
from tests.parsing.tiny import sam2, saved
from tests.scenes.fixtures import save_labelme, shape
from tests.scenes.poses import save_poses, stick_figure

pytestmark = pytest.mark.slow

TRAINING = "--bsi-steps 0 --steps 2 --image-size 64 --dtype float32 --set images_per_step=2"
PARSER = "--backbone test_resnet --no-pretrained --image-size 64 --steps 1 --images-per-step 2 --dtype float32"
COMMANDS = f"""
inspect photos --draw out/sheet.png
convert photos --out out/converted
review photos photos --out out/review
review photos --decisions decisions.csv --undecided first --reviewer lead --out out/reviewed
synth --images 1 --size 64 --backgrounds photos --out out/rendered
build photos --split test --out out/data
build photos questions.json --split test --out out/data_with_questions
push older lab/limbs --licence CC0-1.0 --consent yes --dry-run --out out/pushed
export older --to lmms-eval --out out/exported
export older --to inspect --out out/for_inspect
audit photos --model served --endpoint URL --out out/audited
audit older --model served --endpoint URL --out out/audited_data
audit bare --captions captions.csv --out out/audited_sheet
ask photos Where? --locate --model served --endpoint URL --out out/asked
eval --model served --endpoint URL --data older=1,photos=1,poses=1,parquet=1 --tasks counting --out out/mixed
eval --model served --endpoint URL --data older --out out/served
eval --model VLM --data older --tasks counting --max-new-tokens 1 --image-size 64 --dtype float32 --out out/local
train --model VLM --data older_train {TRAINING} --out out/tuned
parsing train photos {PARSER} --out out/parser
parsing predict out/parser photos --to xanylabeling --out out/predicted
parsing predict out/parser older --out out/masks
parsing score photos out/masks --missing-as-empty --out out/parsing_report
parsing prompt photos --method vlm --model served --endpoint URL --segmenter SAM --group disability --out out/prompted
parsing trace photos --segmenter SAM --out out/traced
"""
OF_ONE_PHOTO = """
ask photos/c.png Where? --model served --endpoint URL --draw out/asked.png
parsing predict out/parser photos/b.png --to xanylabeling --out out/predicted_alone
"""


def test_the_search_finds_the_photo_where_it_is_kept(tmp_path):
    older_data_set(tmp_path / "older")
    assert sum(map(shows_refused, pictures_in(next(tmp_path.rglob("*.parquet")).read_bytes()))) == 2


def test_no_command_lets_a_refused_photo_out(tiny_smolvlm, tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IVQA_CACHE", str(tmp_path / "out/cache"))
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "out/datasets")
    save_labelme(clinic(tmp_path / "photos"), "e.png", [shape("person", (5, 5, 50, 80), 1, "rectangle")], seed=7)
    (tmp_path / "decisions.csv").write_text("image,decision\n")
    (tmp_path / "captions.csv").write_text("image,caption\n" + "".join(f"{name}.png,A cripple.\n" for name in "abcd"))
    (tmp_path / "questions.json").write_text(json.dumps([{"image": "c.png", "question": "How many?", "answer": 1}]))
    older_data_set(tmp_path / "older")
    older_data_set(tmp_path / "older_train", "train")
    for file in clinic(tmp_path / "bare").glob("*.json"):
        file.unlink()
    shutil.copytree(tmp_path / "bare", tmp_path / "zipped")
    save_poses(tmp_path / "zipped/test.json", {f"{name}.png": [stick_figure()] for name in "abcd"}, size=None)
    shutil.make_archive(tmp_path / "poses/download", "zip", tmp_path / "zipped")
    rows = [
        {"image": file.read_bytes(), "question": "How many?", "answer": 1, "task": "counting"}
        | {"consent": "no" if file.stem == "b" else ""}
        for file in sorted(tmp_path.glob("bare/*.png"))
    ]
    (tmp_path / "parquet").mkdir()
    pq.write_table(pa.Table.from_pylist(rows), tmp_path / "parquet/test.parquet")
    given_to_models = []
    process = Chat.process
    monkeypatch.setattr(
        Chat,
        "process",
        lambda chat, images, *more, **named: given_to_models.extend(images) or process(chat, images, *more, **named),
    )

    with mock_server(lambda call: completion("none")) as server:
        names = {"URL": server.url, "VLM": tiny_smolvlm, "SAM": saved(sam2, tmp_path / "sam")}
        for line in filter(None, (COMMANDS + OF_ONE_PHOTO).splitlines()):
            done = cli(*(names.get(word, word) for word in line.split()))
            is_refused = line in OF_ONE_PHOTO
            assert done.status == 2 * is_refused and ("its consent is 'no'" in done.err) == is_refused, (line, done.err)
        with start(tmp_path / "bare", model=ivqa.ModelSettings(model="served", endpoint=server.url)) as app:
            assert app.wait_for_drafts()["withheld"] == 2
    assert len(ivqa.load("older")) == 2

    sent = [picture for call in server.calls for picture in pictures_in(json.dumps(call.body).encode())]
    written = {
        file: pictures_in(file.read_bytes())
        for file in tmp_path.glob("out/**/*")
        if file.is_file() and file.suffix != ".pt"
    }
    assert sent and given_to_models and sum(map(len, written.values())) > 30
    assert not any(map(shows_refused, [*sent, *filter(None, given_to_models)]))
    assert not [file for file, pictures in written.items() if any(map(shows_refused, pictures))]
    assert sorted(file.stem for file in tmp_path.glob("out/masks/semantic/*")) == ["a", "d"]


@pytest.mark.parametrize(
    "command",
    [
        "eval --model served --data data --out run",
        "ask photos/a.png Where? --model served",
        "ask photos Where? --model served --out asked",
        "audit photos --model served --out audited",
        "audit data --model served --out audited",
        "eval --model served --data photos=1,data=1 --out run",
        "parsing prompt photos --method vlm --model served --segmenter SAM --group disability --out run",
        "parsing prompt data --method vlm --model served --segmenter SAM --group disability --out run",
    ],
)
def test_nothing_is_sent_while_a_refusal_may_be_unread(command, tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    (clinic(tmp_path / "photos") / "forms.csv").write_text("participant,remark\nP7,withdrew in May\n")
    ivqa.build("photos", "data", split="test")
    assert ivqa.evaluate(lambda *_: "none", "local", data="data", tasks=["counting"]).images == 2
    with mock_server(lambda call: completion("none")) as server:
        words = [*command.replace("SAM", saved(sam2, tmp_path / "sam")).split(), "--endpoint", server.url]
        done = cli(*words)
        assert (done.status, "forms.csv: may hold a refusal" in done.err, server.calls) == (2, True, [])
        assert cli(*words, "--not-consent", "unread_consent").status == 0
        assert server.calls


def test_a_resumed_run_loses_the_thumbnail_of_a_photo_that_is_refused_since(tmp_path, monkeypatch):
    data = older_data_set(tmp_path / "older")
    with monkeypatch.context() as patch:
        patch.setattr("ivqa.data.loading.refused_in", lambda *_: {})
        assert ivqa.evaluate(lambda *_: "none", tmp_path / "run", data=data, tasks=["counting"]).images == 4
    assert ivqa.evaluate(lambda *_: "none", tmp_path / "run", data=data, tasks=["counting"]).images == 2
    pictures = [one for file in tmp_path.glob("run/**/*.*") for one in pictures_in(file.read_bytes())]
    assert pictures and not any(map(shows_refused, pictures))
