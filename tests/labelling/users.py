"""Two people in a browser: one who only clicks, and one who only presses single keys. Neither drags."""

import re

from playwright.sync_api import expect

from tests.labelling.served import LEG, PERSON

MOST_TABS = 80
GRID_DEPTH = 4
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# The page's clock moves only when a user has taken the screen in, so a double press never rests on the machine's speed.
STEPPED_CLOCK = "window.time = 0; performance.now = () => window.time"
SETTLE = """async () => {
  const { finished, pause } = await import("./server.js");
  const isShown = () => document.querySelector("dialog[open], main:not([inert]) > section:not([inert])");
  for (let tries = 0; tries < 3000; tries++) {
    await pause(tries && 20).then(finished).then(() => pause(0));
    if (isShown()) return true;
  }
}"""


def corners(box):
    return box[:2], box[2:]


def mark_a_runner(user, leg="left leg"):
    user.mark(*corners(PERSON))
    user.press(leg, "Ends below knee", "Functional")
    user.mark(*corners(LEG))
    user.type("Action", "runn", "combobox", enter=True)


class User:
    def __init__(self, page):
        self.page = page

    def open(self, app, screen="Photos"):
        self.page.goto(app.address)
        self.settle()
        if screen != "Photos":
            self.go(screen)

    def visit(self, app, place):
        self.page.goto(f"{app.address}#{place}")
        self.settle()

    def settle(self, takes_time=True):
        """Until nothing is being saved, traced or opened."""
        assert self.page.evaluate(f"({SETTLE})().finally(() => window.time += {1000 * takes_time})")

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def twice(self, key):
        """The second press comes when the next item is already there."""
        for takes_time in (False, True):
            self.page.keyboard.press(key)
            self.settle(takes_time)

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def find(self, name, role="button"):
        named = re.compile(rf"^{re.escape(name)}", re.IGNORECASE)
        scope = self.page.locator("dialog[open]") if self.page.locator("dialog[open]").count() else self.page
        control = scope.get_by_role(role, name=named).first
        expect(control).to_be_enabled()
        return control

    def press(self, *names, role="button"):
        for name in names:
            self.activate(self.find(name, role))
            self.settle()

    def type(self, title, text, role="textbox", enter=False):
        self.enter(self.find(title, role))
        self.page.keyboard.type(text)
        if enter:
            self.page.keyboard.press("Enter")
        self.leave()
        self.settle()

    def mark(self, *points):
        for x, y in points:
            width, height = map(float, self.page.locator(".canvas svg").get_attribute("viewBox").split()[2:])
            self.point(x / width, y / height)
            self.settle()

    def violations(self):
        from axe_playwright_python.sync_playwright import Axe

        found = []
        for scheme in ("dark", "light"):
            self.page.emulate_media(color_scheme=scheme)
            result = Axe().run(self.page, options={"runOnly": WCAG_22_AA}).response
            assert result["passes"]
            found += [(scheme, one["id"], node["html"]) for one in result["violations"] for node in one["nodes"]]
        return found


class Mouse(User):
    def go(self, screen):
        self.press(screen, role="link")

    def activate(self, control):
        control.click()

    enter = activate

    def leave(self):
        pass

    def choose(self, title, option):
        self.find(title, "combobox").select_option(label=option)

    def point(self, across, down):
        canvas = self.page.locator(".canvas")
        box = canvas.bounding_box()
        canvas.click(position={"x": across * box["width"], "y": down * box["height"]})


class Keyboard(User):
    def go(self, screen):
        self.press("Go to", screen)

    def activate(self, control):
        if not (key := control.get_attribute("aria-keyshortcuts")):
            self.tab_to(control)
            key = "Enter" if control.evaluate("one => one.matches('a')") else "Space"
        self.page.keyboard.press(key)

    def enter(self, control):
        if key := control.get_attribute("aria-keyshortcuts"):
            self.leave()
            self.page.keyboard.press(key)
        else:
            self.tab_to(control)
        expect(control).to_be_focused()

    def leave(self):
        if self.page.evaluate("document.activeElement.matches('textarea, select, input')"):
            self.page.keyboard.press("Escape")

    def tab_to(self, control):
        for _ in range(MOST_TABS):
            if control.evaluate("one => one === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {control}")

    def choose(self, title, option):
        self.enter(self.find(title, "combobox"))
        self.page.keyboard.type(option.split()[0])
        self.leave()

    def point(self, across, down):
        self.tab_to(self.page.locator(".stage"))
        self.page.keyboard.press("0")
        for _ in range(GRID_DEPTH):
            (column, across), (row, down) = divmod(3 * across, 1), divmod(3 * down, 1)
            self.page.keyboard.press(str(int(3 * row + column) + 1))
        self.page.keyboard.press("Enter")
