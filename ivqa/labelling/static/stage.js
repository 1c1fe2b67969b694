// A photo with marks on it, which can be zoomed and pointed at: by click, by drag, by two clicks or by keys.

import { button, h, svg } from "./dom.js";
import { keyOf } from "./keys.js";
import { address } from "./server.js";

const MAX_ZOOM = 8;
const ZOOM_STEP = 1.6;
const DRAG_PX = 8;
const STEP_PX = 6;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const centreOf = ([x1, y1, x2, y2]) => [(x1 + x2) / 2, (y1 + y2) / 2];
const boxOf = ([ax, ay], [bx, by]) => [Math.min(ax, bx), Math.min(ay, by), Math.max(ax, bx), Math.max(ay, by)];
const rectangle = ([x1, y1, x2, y2], more) => svg("rect", { x: x1, y: y1, width: x2 - x1, height: y2 - y1, ...more });

export const areaOf = ([x1, y1, x2, y2]) => (x2 - x1) * (y2 - y1);

export function overlapOf(first, second) {
  const side = (axis) => Math.max(Math.min(first[axis + 2], second[axis + 2]) - Math.max(first[axis], second[axis]), 0);
  const shared = side(0) * side(1);
  return shared / (areaOf(first) + areaOf(second) - shared);
}

function cellOf([x1, y1, x2, y2], digit) {
  const [width, height] = [(x2 - x1) / 3, (y2 - y1) / 3];
  const [left, top] = [x1 + ((digit - 1) % 3) * width, y1 + Math.floor((digit - 1) / 3) * height];
  return [left, top, left + width, top + height];
}

/** A mark has a `box`, maybe `outlines`, a `tone` for its colour, and may be `isSelected` or `isDashed`. */
function drawMark({ box, outlines = [], tone, isSelected, isDashed }) {
  const d = outlines.map((outline) => `M${outline.join("L")}Z`).join("");
  const draw = (layer) => (d ? svg("path", { d, class: layer }) : rectangle(box, { class: layer }));
  const classes = ["mark", tone, isSelected && "selected", isDashed && "dashed"].filter(Boolean).join(" ");
  return svg("g", { class: classes }, draw("edge"), draw("line"));
}

export const thumbnail = (name, [width, height], marks) =>
  svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
    svg("image", { href: address("picture", { name, small: true }), width, height }),
    marks.map(drawMark),
  );

/** Zooming and the names on the photo, for all of `stages` at once. */
export function viewButtons(...stages) {
  const zoom = (factor) => () => stages.forEach((stage) => stage.zoomBy(factor));
  const hideNames = (event) => (event.currentTarget.ariaPressed = document.body.classList.toggle("no-names"));
  return [
    button("Zoom in", "=", zoom(ZOOM_STEP)),
    button("Zoom out", "-", zoom(1 / ZOOM_STEP)),
    button("Hide names", ";", hideNames, { "aria-pressed": document.body.classList.contains("no-names") }),
  ];
}

export class Stage {
  /** With the tool `click`, a press calls `onClick(point, isOtherButton)`. With `box`, two presses call `onBox(box)`. */
  tool = null;
  onClick = () => {};
  onBox = () => {};
  #marks = [];
  #zoom = 1;
  #scale = 1;
  #corner = null;
  #pressed = null;
  #held = 0;

  constructor(url, size, title) {
    this.size = size;
    this.pointer = centreOf((this.region = this.whole = [0, 0, ...size]));
    this.markLayer = svg("g");
    this.pointerLayer = svg("g");
    this.tags = h("div", { class: "tags", "aria-hidden": true });
    this.canvas = h(
      "div",
      {
        class: "canvas",
        onpointerdown: (event) => this.#down(event),
        onpointermove: (event) => this.#move(event),
        onpointerup: (event) => this.#up(event),
        oncontextmenu: (event) => this.tool && event.preventDefault(),
      },
      h("img", { src: url, alt: title, draggable: "false" }),
      svg("svg", { viewBox: this.whole.join(" "), "aria-hidden": true }, this.markLayer, this.pointerLayer),
      this.tags,
    );
    const role = { role: "application", "aria-label": `${title}. Arrows and digits move the pointer, and Enter clicks.` };
    this.element = h("div", { class: "stage", tabindex: 0, onkeydown: (event) => this.#key(event), ...role }, this.canvas);
    new ResizeObserver(() => this.#fit()).observe(this.element, { box: "border-box" });
  }

  show(marks) {
    this.#marks = marks.filter((mark) => mark.box);
    this.markLayer.replaceChildren(...this.#marks.map(drawMark));
    this.#drawTags();
  }

  /** The keyboard's grid starts over `region`. */
  use(tool, region = this.whole) {
    [this.tool, this.#corner, this.start, this.region] = [tool, null, region, region];
    this.element.dataset.tool = tool ?? "";
    this.#drawPointer();
  }

  focus() {
    this.element.focus({ preventScroll: true });
  }

  /** Scroll along with another stage of the same photo. */
  follow({ element }) {
    element.addEventListener("scroll", () => this.element.scrollTo(element.scrollLeft, element.scrollTop));
  }

  /** The box gets up to half of the view. */
  zoomTo(box) {
    const fitting = Math.min(this.element.clientWidth / (box[2] - box[0]), this.element.clientHeight / (box[3] - box[1]));
    this.pointer = centreOf(box);
    this.zoomBy(fitting / 2 / this.#scale);
  }

  zoomBy(factor) {
    this.#zoom = Math.min(Math.max(this.#zoom * factor, 1), MAX_ZOOM);
    this.#fit();
    const selected = this.#marks.find((mark) => mark.isSelected);
    const isAtPointer = document.body.classList.contains("keyboard") && this.tool;
    const [x, y] = selected && !isAtPointer ? centreOf(selected.box) : this.pointer;
    this.element.scrollTo(x * this.#scale - this.element.clientWidth / 2, y * this.#scale - this.element.clientHeight / 2);
  }

  #fit() {
    const [width, height] = this.size;
    const fitting = Math.min((this.element.offsetWidth - 2) / width, (this.element.offsetHeight - 2) / height);
    if (fitting <= 0) return;
    this.#scale = fitting * this.#zoom;
    Object.assign(this.canvas.style, { width: `${width * this.#scale}px`, height: `${height * this.#scale}px` });
    this.#drawTags();
    this.#drawPointer();
  }

  /** Each name stands above its mark, or further down where another is in the way. */
  #drawTags() {
    const named = this.#marks.filter((mark) => mark.text);
    this.tags.replaceChildren(...named.map((mark) => h("span", { class: `${mark.tone} ${mark.isSelected ? "selected" : ""}` }, mark.text)));
    const taken = [];
    named.forEach(({ box }, index) => {
      const tag = this.tags.children[index];
      const [width, height] = [tag.offsetWidth, tag.offsetHeight];
      const left = Math.max(Math.min(box[0] * this.#scale, this.canvas.offsetWidth - width), 0);
      let top = Math.max(box[1] * this.#scale - height - 2, 0);
      const covers = ([x1, y1, x2, y2]) => left < x2 && left + width > x1 && top < y2 && top + height > y1;
      while (taken.some(covers)) top += height + 1;
      taken.push([left, top, left + width, top + height]);
      Object.assign(tag.style, { left: `${left}px`, top: `${top}px` });
    });
  }

  #drawPointer() {
    const [[x, y], arm] = [this.pointer, 12 / this.#scale];
    const cross = `M${x - arm},${y}h${2 * arm}M${x},${y - arm}v${2 * arm}`;
    const isRoomy = (this.region[2] - this.region[0]) * this.#scale > 40;
    const cell = (digit) => {
      const [box, [x, y]] = [cellOf(this.region, digit), centreOf(cellOf(this.region, digit))];
      return [rectangle(box), isRoomy && svg("text", { x, y, "font-size": 15 / this.#scale }, String(digit))];
    };
    const byKeys = [[1, 2, 3, 4, 5, 6, 7, 8, 9].map(cell), ["edge", "line"].map((one) => svg("path", { d: cross, class: one }))];
    const corner = this.#corner ?? this.#pressed;
    this.pointerLayer.replaceChildren(
      svg("g", { class: "by-keys" }, this.tool && byKeys),
      corner ? drawMark({ box: boxOf(corner, this.pointer), tone: "person", isDashed: true }) : "",
    );
  }

  #pointAt(point) {
    this.pointer = point.map((value, axis) => Math.round(Math.min(Math.max(value, 0), this.size[axis]) * 10) / 10);
    this.#drawPointer();
  }

  #move(event) {
    const { left, top } = this.canvas.getBoundingClientRect();
    this.#pointAt([(event.clientX - left) / this.#scale, (event.clientY - top) / this.#scale]);
  }

  #down(event) {
    this.#move(event);
    this.#pressed = this.tool && event.button === 0 ? this.pointer : null;
    this.canvas.setPointerCapture(event.pointerId);
  }

  #up(event) {
    const from = this.#pressed;
    this.#pressed = null;
    this.#move(event);
    if (from && this.#isBox(from)) this.#finishBox(from);
    else this.#press(event.button === 2);
  }

  #isBox(corner) {
    return corner.every((value, axis) => Math.abs(value - this.pointer[axis]) * this.#scale >= DRAG_PX);
  }

  #press(isOtherButton = false) {
    this.region = this.start ?? this.whole;
    if (this.tool !== "box") this.onClick(this.pointer, isOtherButton);
    else if (!this.#corner) this.#corner = this.pointer;
    else if (this.#isBox(this.#corner)) this.#finishBox(this.#corner);
    this.#drawPointer();
  }

  #finishBox(corner) {
    this.#corner = null;
    this.onBox(boxOf(corner, this.pointer));
    this.#drawPointer();
  }

  #key(event) {
    const key = keyOf(event);
    if (!this.tool || !key) return;
    if (key in ARROWS) {
      this.#held = event.repeat ? this.#held + 1 : 0;
      const step = (STEP_PX * Math.min(1 + this.#held / 4, 5)) / this.#scale;
      this.#pointAt(this.pointer.map((value, axis) => value + ARROWS[key][axis] * step));
    } else if (/^\d$/.test(key)) {
      this.region = key === "0" ? this.whole : cellOf(this.region, Number(key));
      this.#pointAt(centreOf(this.region));
    } else if (key === "Enter" || key === " ") {
      if (!event.repeat) this.#press();
    } else if (key === "Escape" && this.#corner) {
      this.use(this.tool, this.start);
    } else return;
    event.preventDefault();
    this.pointerLayer.querySelector(".by-keys path")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
