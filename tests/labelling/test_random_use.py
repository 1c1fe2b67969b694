"""Seeded random keys, clicks, double presses and reloads in two tabs. The files always hold what the screen shows."""

import json
import random

import pytest

import ivqa
from ivqa.body.parts import part_class
from ivqa.scenes.spreadsheet import read_rows
from tests.labelling.served import stored
from tests.labelling.users import Mouse

STEPS = 54
# What the screen shows, read from its elements alone.
SCREEN = """() => {
  const all = (css, read) => [...document.querySelectorAll(css)].filter((one) => one.checkVisibility()).map(read);
  const text = (one) => one.textContent.slice(one.querySelector("kbd")?.textContent.length);
  const box = (one) => ((({ x, y, width, height }) => [x, y, x + width, y + height])(one.getBBox()));
  return {
    place: location.hash.slice(1).split("?")[0],
    photo: document.querySelector("[data-photo]")?.dataset.photo,
    choices: all("[role=alertdialog] button", text),
    keys: all("main [aria-keyshortcuts]:enabled", (one) => one.ariaKeyShortcuts),
    tool: document.querySelector(".stage")?.dataset.tool ?? "",
    state: all(".head .badge", text)[0],
    people: all(".people [aria-pressed]", (one) => text(one).split(" ")[1]),
    person: all(".people [aria-pressed=true]", (one) => text(one).split(" ")[1])[0],
    chips: all(".chip", text),
    unset: all(".limb.unanswered b", (one) => text(one).replace(" ", "_")),
    boxes: all(".canvas .mark:not(.dashed) .line", box),
    fields: Object.fromEntries(all(".panel label.field", (one) => [text(one.firstChild), one.lastChild.value])),
    questions: all(".question:has(.badge)", (one) => [...one.querySelectorAll(".badge, .asked")].map(text)),
  };
}"""
# A conflict's dialog waits for the end of typing.
AT_REST = """async () => {
  const { released, pause } = await import("./server.js");
  let isReleased = false;
  released().then(() => (isReleased = true));
  do await pause(5);
  while (!isReleased && !document.querySelector("[role=alertdialog][open]"));
}"""
WORDS = ["walking", "left", "Ask first.", "=1+1", "a, b"]


def check_labels(screen, photos):
    name = screen["photo"].replace(".jpg", ".json")
    file = stored(photos, name)
    shapes, notes = file["shapes"], file["ivqa"]
    is_drawn = [pytest.approx([*one["points"][0], *one["points"][2]], abs=0.01) for one in shapes]
    assert (screen["state"], screen["boxes"]) == (notes["state"], is_drawn)
    assert screen["people"] == sorted({str(one["group_id"]) for one in shapes if one["group_id"] is not None}, key=int)
    assert screen["fields"].get("Why it is flagged", notes.get("note", "")) == notes.get("note", "")
    if not (person := screen.get("person")):
        return
    own = [one for one in shapes if str(one["group_id"]) in (person, "None")]
    for chip, shape in zip(screen["chips"], own, strict=True):
        meaning = part_class(shape["label"])
        assert all(word in chip for word in (meaning.side, meaning.tier) if word)
        assert ("difficult" in chip, "nobody" in chip) == (shape["difficult"], shape["group_id"] is None)
    assert set(screen["unset"]) == set(notes.get("unanswered", {}).get(person, []))
    rows = [row.cells for row in read_rows(photos / "labels.csv", ["image"])]
    [row] = [one for one in rows if (one["image"], one.get("person")) == (screen["photo"], person)]
    for title in ("Action", "Description", "Instruction"):
        assert screen["fields"][title].strip() == row.get(title.lower(), "")


def check_questions(screen, photos):
    decisions = stored(photos, screen["photo"].replace(".jpg", ".json"))["ivqa"].get("questions", [])
    if "Question" in screen["fields"]:  # an open form hides the list
        return
    assert len(screen["questions"]) == len(decisions)
    shown = [tuple(one) for one in screen["questions"] if one[0] not in ("stale", "rejected")]
    assert set(shown) <= {(one["verdict"], one["question"]) for one in decisions}
    assert [one[0] for one in screen["questions"]].count("rejected") == sum(
        one["verdict"] == "rejected" for one in decisions
    )


def act(user, screen, draws):
    """One random step. Returns what it was."""
    page, [kind] = (
        user.page,
        draws.choices(["key", "twice", "box", "reload", "screen"], [12, 3, 12 if screen["tool"] else 2, 1, 2]),
    )
    key = draws.choice(screen["keys"])
    if kind == "box":
        x, y = draws.randint(100, 550), draws.randint(180, 450)
        for grown in (0, draws.randint(30, 250)):
            page.mouse.click(x + grown, y + grown)
    elif kind == "reload":
        page.reload()
        page.wait_for_selector("main > section")
    elif kind == "screen":
        user.keys("g", draws.choice("24"))
    elif kind == "twice":
        page.keyboard.press(key)
        page.keyboard.press(key)
    else:
        page.keyboard.press(key)
    user.settle()
    if page.evaluate("document.activeElement.matches('textarea, input')"):
        page.keyboard.type(draws.choice(WORDS))
        user.keys(draws.choice(["Tab", "Enter", "Escape"]))
        page.evaluate("document.querySelector('dialog[open], .stage')?.focus()")
    return kind, key


def answer_dialogs(user, draws):
    while True:
        user.page.evaluate(AT_REST)
        user.settle()
        if not (screen := user.page.evaluate(SCREEN))["choices"]:
            return screen
        user.press(draws.choice(screen["choices"]))


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(1, 7))])
def test_the_files_hold_what_the_screen_shows(seed, new_page, photos, serve):
    app, draws, steps, checked = serve(detector="scripted"), random.Random(seed), [], set()
    app.label("a.jpg")
    app.wait_for_drafts()
    tabs = [Mouse(new_page()) for _ in range(2)]

    def files():
        return [path.read_bytes() for path in sorted(photos.glob("[!.]*")) if path.suffix != ".jpg"]

    length = STEPS * (3 if seed else 1)
    for step in range(length):
        place, due = ("label", check_labels) if step < 2 * length // 3 else ("questions", check_questions)
        if step == 2 * length // 3 or due not in checked:  # a random step may leave a screen unchecked
            for tab in reversed(tabs):
                tab.page.bring_to_front()
                tab.visit(app, f"{place}?name=a.jpg")
                tab.is_behind = False
        if draws.random() < 0.15:
            tabs.reverse()
            tabs[0].page.bring_to_front()
        (user, other), before = tabs, files()
        earlier = user.page.evaluate(SCREEN)
        if not earlier.get("photo"):
            user.visit(app, f"{place}?name=a.jpg")
            answer_dialogs(user, draws)
            continue
        steps.append(act(user, earlier, draws))
        screen, is_written = answer_dialogs(user, draws), files() != before
        # A tab may lag behind the other until it writes or loads. What it writes must never rest on that older view.
        is_loaded = steps[-1][0] == "reload" or any(screen.get(one) != earlier.get(one) for one in ("place", "photo"))
        user.is_behind &= not (is_written or is_loaded)
        other.is_behind |= is_written
        check = {"label": check_labels, "questions": check_questions}.get(screen["place"])
        if check and screen.get("photo") and not user.is_behind:
            checked.add(check)
            try:
                check(screen, photos)
            except AssertionError as error:
                raise AssertionError(f"After {steps}, the screen shows {json.dumps(screen)}") from error
    assert checked == {check_labels, check_questions}
    app.label("c.jpg")
    ivqa.build(photos, photos.parent / "data", split="test")
