"""The JSON API that the page calls."""

from functools import cache
from typing import TYPE_CHECKING, Annotated, Any

from fastapi import APIRouter, Body, Response

from ivqa.body.actions import ACTIONS
from ivqa.body.parts import LABELS, part_class
from ivqa.core.errors import IvqaError
from ivqa.core.records import parse_record
from ivqa.core.seeds import digest
from ivqa.labelling import photos
from ivqa.labelling.labels import Labels, open_labels, save_labels
from ivqa.labelling.shapes import Shape
from ivqa.labelling.workspace import Workspace
from ivqa.scenes.scene import Box

if TYPE_CHECKING:
    from ivqa.labelling.questions import Progress

Text = Annotated[str, Body()]
Json = dict[str, Any]


def photo_routes(work: Workspace) -> APIRouter:
    routes, folder = APIRouter(), work.folder

    @routes.get("/setup")
    def setup() -> Json:
        return {
            "folder": folder.root.name,
            "id": digest(folder.root, work.annotator),
            "annotator": work.annotator,
            "data": work.data,
            "actions": {name: action.words for name, action in ACTIONS.items()},
            "meanings": {label: vars(part_class(label)) | {"limb": part_class(label).limb} for label in LABELS},
        }

    @routes.get("/photos")
    def list_photos(show: str = "all", search: str = "", page: int = 1) -> Json:
        return photos.list_photos(folder, work.annotator, show, search, page)

    @routes.post("/refresh")
    def refresh(wait: bool = False) -> None:
        folder.list_again()
        if work.drafter:
            work.drafter.reconsider()
        work.read_folder(wait)

    @routes.get("/selection")
    def select_all(show: str = "all", search: str = "") -> Json:
        return photos.terms_of(folder, photos.matching(folder, work.annotator, show, search))

    @routes.get("/following")
    def following(name: str = "", show: str = "all", back: bool = False) -> str | None:
        return photos.following(folder, work.annotator, name, show, -1 if back else 1)

    @routes.get("/picture")
    def picture(name: str, small: bool = False) -> Response:
        return Response(photos.picture(folder, name, small), media_type="image/jpeg")

    @routes.post("/terms")
    def set_terms(seen: dict[str, dict[str, str]], terms: dict[photos.Term, str]) -> Json:
        kept = photos.set_terms(folder, seen, terms)
        if work.drafter:
            work.drafter.reconsider()
        return {"kept": kept, "now": photos.terms_of(folder, seen)}

    return routes


def label_routes(work: Workspace) -> APIRouter:
    routes, folder = APIRouter(), work.folder

    @routes.get("/labels")
    def get_labels(name: str, blind: bool = False) -> Json:
        return open_labels(folder, name, work.annotator, blind)

    @routes.post("/labels")
    def post_labels(name: str, labels: Labels, version: Text, blind: bool = False) -> Json:
        saved = save_labels(folder, name, labels, version, work.annotator, blind)
        folder.summary(name)
        return saved

    @routes.post("/look")
    def look(name: str, show: str) -> None:
        work.look_at(name, show)

    @routes.get("/models")
    def models(name: str = "") -> Json:
        tracer, drafter = work.tracer, work.drafter
        is_embedded = bool(tracer and name and tracer.is_embedded(folder.photo(name)))
        return {
            "tracer": tracer and tracer.status() | {"is_embedded": is_embedded},
            "drafter": drafter and drafter.status(),
            "needs_draft": bool(drafter and name and folder.summary(name).needs_draft),
        }

    @routes.post("/trace")
    def trace(
        name: str, label: Text, clicks: list[tuple[float, float, bool]], box: Annotated[Box | None, Body()] = None
    ) -> list[Shape]:
        if not (work.tracer and (box or clicks)):
            raise IvqaError("There is nothing to trace with. Draw a box.")
        return work.tracer.trace(folder.photo(name), label, box, clicks)

    @routes.post("/pause")
    def pause(paused: bool) -> None:
        if work.drafter:
            work.drafter.is_paused = paused

    return routes


def review_routes(work: Workspace) -> APIRouter:
    """These import their modules on first use, so that the first screen does not wait for them."""
    routes, folder = APIRouter(), work.folder

    @cache
    def progress() -> "Progress":
        from ivqa.labelling.questions import Progress

        return Progress(folder)

    @routes.get("/questions/following")
    def following_to_review(name: str = "") -> str | None:
        return progress().following(name)

    @routes.get("/questions/progress")
    def count_reviewed() -> dict[str, int]:
        return progress().counts()

    @routes.get("/questions")
    def get_questions(name: str) -> Json:
        from ivqa.labelling.questions import open_questions

        return open_questions(folder, name)

    @routes.post("/questions")
    def post_questions(name: str, change: Json) -> Json:
        from ivqa.labelling.questions import Change, change_questions

        return change_questions(folder, name, parse_record(Change, change, name), work.annotator)

    @routes.get("/comparison")
    def comparison(name: str) -> Json:
        from ivqa.labelling.second_review import open_comparison

        return open_comparison(folder, name)

    @routes.post("/comparison")
    def post_decision(name: str, decision: Text, note: Text, version: Text) -> None:
        from ivqa.labelling.second_review import settle

        settle(folder, name, decision, note, version, work.annotator)
        folder.summary(name)

    @routes.get("/settled")
    def settled(search: str = "") -> list[dict[str, str]]:
        from ivqa.labelling.second_review import latest_settled

        return latest_settled(folder, search)

    @routes.post("/reopen")
    def post_reopening(name: str) -> None:
        from ivqa.labelling.second_review import reopen

        reopen(folder, name, work.annotator)
        folder.summary(name)

    return routes


def quiz_routes(work: Workspace) -> APIRouter:
    routes, quiz = APIRouter(), cache(work.open_quiz)

    @routes.get("/quiz")
    def question(number: int | None = None) -> Json:
        return quiz().state(number)

    @routes.get("/quiz/picture")
    def picture(image: int) -> Response:
        return Response(quiz().picture(image), media_type="image/jpeg")

    @routes.post("/quiz")
    def answer(number: int, response: Json, is_first: bool = False) -> Json:
        from ivqa.labelling.quiz import Given

        quiz().answer(number, parse_record(Given, response, "The answer"), is_first)
        return quiz().state()

    return routes


ROUTES = (photo_routes, label_routes, review_routes, quiz_routes)
