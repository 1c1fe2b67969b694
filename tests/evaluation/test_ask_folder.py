import pytest

import ivqa
from ivqa.core.errors import IvqaError
from ivqa.scenes.spreadsheet import read_rows
from tests.data.refusals import clinic, pictures_in, shows_refused
from tests.scenes.fixtures import save_image

REPLY = "=<script>x</script> [0, 0, 500, 1000]"


class Counting:
    def __init__(self, stops_after=None):
        self.asked, self.stops_after = 0, stops_after

    def answer(self, requests):
        for request in requests:
            if self.asked == self.stops_after:
                raise KeyboardInterrupt
            self.asked += 1
            yield ivqa.Reply(request.prompts[0].id, REPLY)


def test_a_stopped_folder_is_resumed_and_only_changed_photos_are_asked_again(tmp_path):
    photos, out = clinic(tmp_path / "photos", refuses=False), tmp_path / "out"
    with pytest.raises(KeyboardInterrupt):
        ivqa.ask_folder(Counting(stops_after=3), photos, out)
    save_image(photos / "a.png", seed=9)
    (photos / "e.jpg").write_bytes(b"no photo")
    replies = ivqa.ask_folder(model := Counting(), photos, out)
    assert (model.asked, [one.failed for one in replies]) == (2, [False] * 4 + [True])
    rows = [row.cells for row in read_rows(out / "photos.csv", ["image"])]
    assert rows[0] == {"image": "a.png", "reply": REPLY, "boxes": "[[0.0, 0.0, 60.0, 90.0]]", "status": "ok"}
    assert "'=<script>" in (out / "photos.csv").read_text() and "<script>" not in (out / "photos.html").read_text()
    with pytest.raises(IvqaError, match="holds another run"):
        ivqa.ask_folder(Counting(), photos, out, "Who?")


def test_a_photo_that_is_refused_since_leaves_the_results(tmp_path):
    photos, out = clinic(tmp_path / "photos", refuses=False), tmp_path / "out"
    ivqa.ask_folder(Counting(), photos, out)
    assert sum(map(shows_refused, pictures_in((out / "photos.html").read_bytes()))) == 2
    ivqa.ask_folder(Counting(stops_after=0), clinic(photos), out)
    assert [shows_refused(one) for one in pictures_in((out / "photos.html").read_bytes())] == [False, False]
    assert not any("b.png" in (out / name).read_text() for name in ("photos.csv", "answers.jsonl"))


def test_many_photos_get_several_pages(tmp_path, monkeypatch):
    monkeypatch.setattr("ivqa.scenes.gallery.PHOTOS_ON_A_PAGE", 3)
    ivqa.ask_folder(Counting(), clinic(tmp_path / "photos", refuses=False), tmp_path / "out")
    assert [len(pictures_in((tmp_path / "out" / name).read_bytes())) for name in ("photos.html", "photos-2.html")] == [
        3,
        1,
    ]
