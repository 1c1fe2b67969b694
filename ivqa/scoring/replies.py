"""Answer extraction: parses a model's reply into an answer, or None if it is unclear. It never guesses."""

import re
import unicodedata
from collections.abc import Sequence
from typing import get_args

from ivqa.core.errors import IvqaError, unknown_name
from ivqa.questions.question import Kind
from ivqa.scenes.scene import Box
from ivqa.scoring.boxes import Size, convention_named
from ivqa.scoring.cues import corrected, marked_answers, says_none, without_refusals
from ivqa.scoring.read_boxes import read_boxes
from ivqa.scoring.read_choices import read_choices
from ivqa.scoring.read_counts import read_count

Reading = int | list[int] | list[Box] | str | None

MAX_THINKING_CHARACTERS = 1_000_000  # about 250,000 tokens, which is past any model's budget
MAX_REPLY_CHARACTERS = 20_000  # after any thinking; no answer to our questions is this long

# Families spell their marks in many ways, but nearly all put one of these words in some kind of bracket.
_THINK = r"(?:think(?:ing)?|thoughts?|reason(?:ing)?|analysis|reflection|scratchpad|monologue)"
_OPENS_THINKING = re.compile(
    rf"""[<◁\[]\|?(?!end|stop)(?:\w{{1,12}}[:_])?{_THINK}(?:_(?:start|begin|process))?\|?[>▷\]]
       | <\|channel\|?>\s?{_THINK} | <unused94> | ```{_THINK} | ^\s*here\ is\ my\ thought\ process:""",
    re.IGNORECASE | re.VERBOSE,
)
_CLOSES_THINKING = re.compile(
    rf"""[<◁\[]\|?(?:(?:/|end|stop)\|?[\w:]{{0,12}}{_THINK}(?:_process)?|{_THINK}_(?:end|stop))\|?[>▷\]]
       | <channel\|> | <\|channel\|>final(?:<\|message\|>)? | assistantfinal | <unused95>
       | \[begin\ final\ response\] | \nhere\ is\ my\ response:""",
    re.IGNORECASE | re.VERBOSE,
)
_SELF_TALK = re.compile(
    r"""^\W{0,4}(?:(?:okay|ok|alright|got\ it|so)[,.]\ (?:so|let|i\ need|we\ need|first)|thinking\ process|thought\n
                 |(?:we|i)\ need\ to\ )
      | \bthe\ user\ (?:wants\ (?:me|us|to\ know|an?|the)|asks|asked|is\ asking)\b
      | \b(?:hmm+[,.]|wait,\ (?:let|no|but|maybe|is|i|actually)\b|let(?:\ me|['’]s)\ (?:think|check|double|look\ again))
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SPECIAL_TOKEN = re.compile(
    r"<[|｜][\w▁]{1,40}[|｜]>|<\|?turn\|?>|</?(?:eos|bos|s|pad|answer|end_of_\w{1,20})>|\[END FINAL RESPONSE\]"
)
_ANSWER_TAG = re.compile(r"<(answer|conclusion)>(.*?)(?:</\1>|$)", re.IGNORECASE | re.DOTALL)
_BOXED = re.compile(r"<\|begin_of_box\|>(.*?)(?:<\|end_of_box\|>|$)|\\boxed\s?\{([^{}]*)\}", re.DOTALL)
_LATEX_STYLE = re.compile(r"\\(?:text|math)(?:bf|rm|it|sf)?\s?\{([^{}]*)\}|\\[,; ]|\\quad")
_BARE_COUNT = re.compile(r"[*`]*\d{1,6}[*`.]*")
_BARE_LETTERS = re.compile(r"[*`(]*[A-Z](?:(?:, ?| and | & )[A-Z])*[*`).]*")
_CORRECTION = re.compile(r"\b(?:final answer|wait|actually|correction)\b", re.IGNORECASE)

_QUOTED = r""""(?:[^"\\]|\\.){0,4000}"|'(?:[^'\\]|\\.){0,4000}'"""
_JSON_FIELD = re.compile(rf"""["']([^"'\n]{{1,60}})["']\s?:\s*({_QUOTED}|\[[^\[\]{{]*\]|[\w.]+(?=\s*[,}}]))""")
_ANSWER_KEY = re.compile(r"(?:\w+[_ ])?(?:answers?|choices?|options?|count|total|number|result)", re.IGNORECASE)
_REASON_KEY = re.compile(rf"{_THINK}|expla|rationale|justif|evidence|confidence|descri|note|comment", re.IGNORECASE)

_CJK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
# The few words of Chinese, Japanese and Korean that change what a letter or a number beside them means.
_CJK_WORDS = {
    "答案[是为為]?:?|答えは|正解は|정답은": " answer: ",
    "不是|不选|并非|而非|排除": " not ",
    "不对|不正确|是?错误|是错的|では(?:ありません|なく|ない)|[가이] 아[니닙]": " is not ",
    "或者?|还是|または|또는": " or ",
    r"(?<=\d)[到至~](?=\d)": " to ",
    "因为|由于": " because ",
    "无法|不能|不确定": " cannot ",
    "没有": " no ",
    "一?共有?|总计|合計": " total ",
    r"第\d+": " ",
    "。": ". ",
    "、|(?<=[A-Z])[和与と](?=[A-Z])": ", ",
    f"(?<=[{_CJK}])(?=[A-Za-z0-9])|(?<=[A-Za-z0-9])(?=[{_CJK}])": " ",
}


def read_reply(
    kind: str,
    reply: str,
    options: Sequence[str] | None = None,
    convention: str | None = None,
    image_size: Size | None = None,
    frame: Size | None = None,
) -> Reading:
    """Read an option's index, sorted indices, a count, boxes in the original image's pixels, or text.

    `[]` is an explicit "none". `image_size` is the width and height of the original; `frame` is that of the resized
    image which the model saw, where its boxes are in pixels.

    >>> read_reply("choice", "Not A. The answer is B.", ["walking", "running"])
    1
    >>> read_reply("boxes", "[100, 200, 500, 800]", convention="xyxy_1000", image_size=(800, 600))
    [(80.0, 120.0, 400.0, 480.0)]
    """
    if kind not in get_args(Kind):
        raise unknown_name("kind of answer", kind, get_args(Kind))
    if kind == "text":
        return final_text(reply) or None
    text = _marked_part(without_thinking(reply), several=kind in ("boxes", "multi_choice"))
    text = _plain(_SPECIAL_TOKEN.sub(" ", text))
    if kind == "boxes" and not (convention and image_size):
        raise IvqaError("Reading boxes needs their `convention` and the `image_size`. Pass both.")
    if kind in ("choice", "multi_choice") and not options:
        raise IvqaError("Reading a choice needs its `options`. Pass them.")

    def read(passage: str) -> Reading:
        if kind == "boxes" and convention and image_size:
            passage = _JSON_FIELD.sub(lambda field: "" if _REASON_KEY.search(field[1]) else field[0], passage)
            rules, found = convention_named(convention), read_boxes(passage)
            return found and [rules.to_pixels(numbers, image_size, frame) for numbers in found]
        if kind == "count":
            return read_count(json_answer(passage))
        chosen = read_choices(json_answer(passage), [_plain(option) for option in options or ()])
        return chosen if kind == "multi_choice" else chosen[0] if chosen and len(chosen) == 1 else None

    # From the reply's last word to the whole of it. A "none" in an afterthought is seldom the answer.
    text = without_refusals(text)
    for passage in filter(None, (_bare_last_line(text, kind), corrected(text))):
        if (reading := read(passage)) not in (None, []) and not (
            reading == 0 and kind == "count" and says_none(passage)
        ):
            return reading
    return read(text)


def _bare_last_line(text: str, kind: str) -> str:
    """A last line that is only a number or letters, after lines of reasons."""
    *reasons, last = [line.strip() for line in text.splitlines() if line.strip()] or [""]
    bare = _BARE_COUNT if kind == "count" else _BARE_LETTERS
    is_list = any(map(bare.fullmatch, reasons[-1:]))
    return last if kind != "boxes" and reasons and bare.fullmatch(last) and not is_list else ""


def final_text(reply: str) -> str:
    """A reply without its thinking and special tokens."""
    return _SPECIAL_TOKEN.sub(" ", without_thinking(reply)).strip()


def without_thinking(reply: str, is_truncated: bool = False) -> str:
    """Strip the reasoning trace. An unfinished one gives "". If the chat template opened it, its tags may be absent."""
    *thoughts, rest = _CLOSES_THINKING.split(_searched_part(reply))
    if thoughts and not _SPECIAL_TOKEN.sub("", rest).strip() and _OPENS_THINKING.search(thoughts[-1]):
        rest = thoughts[-1]  # the answer came first, and its reasons after it
    text = _OPENS_THINKING.split(rest, maxsplit=1)[0][:MAX_REPLY_CHARACTERS].strip()
    if thoughts or not _SELF_TALK.search(text):
        return text
    ending = re.split(r"\n|[.!?]\s", text)[-1]
    breaks_off = len(ending.split()) > 2 and re.search(r"[a-z,:?]$|\.\.\.$", ending)
    still_ponders = ":" not in ending and _SELF_TALK.search(f" {ending}", 1)  # a mere opening does not count here
    is_unfinished = (breaks_off or still_ponders) and not any(marked_answers(ending))
    return "" if is_truncated or is_unfinished else text


def has_thinking(reply: str) -> bool:
    return any(marks.search(_searched_part(reply)) for marks in (_OPENS_THINKING, _CLOSES_THINKING))


def open_thinking(prompt: str) -> str:
    """The mark with which a chat template's prompt ends, if it opens thinking. Saved replies should start with it.

    >>> open_thinking("assistant <think> "), open_thinking("assistant <think></think>")
    ('<think>', '')
    """
    ending = prompt.rstrip()[-40:]
    return next((mark[0] for mark in _OPENS_THINKING.finditer(ending) if mark.end() == len(ending)), "")


def json_answer(text: str) -> str:
    """A JSON object's answer without its reasons, or nothing if it was cut off before that. Other text stays."""
    if not re.search(r"""\{\s*["']""", text):
        return text
    fields = [(key, value.strip("\"'")) for key, value in _JSON_FIELD.findall(text) if not _REASON_KEY.search(key)]
    named = [value for key, value in fields if "answer" in key.lower() and _ANSWER_KEY.fullmatch(key)]
    if answers := named[-1:] or [value for key, value in fields if _ANSWER_KEY.fullmatch(key)]:
        return "\n".join(re.sub(r"""(["'])\s*,\s*\1""", "; ", answer) for answer in answers)
    if text.count("{") > text.count("}"):
        return ""
    return "\n".join([*(f"{key}: {value}" for key, value in fields), text.rpartition("}")[2]])


def _searched_part(reply: str) -> str:
    """Caps the text that is searched for tags, which takes seconds per million brackets."""
    return reply[: MAX_THINKING_CHARACTERS + MAX_REPLY_CHARACTERS]


def _marked_part(text: str, several: bool) -> str:
    """What the reply itself sets apart as its answer. With `several`, each boxed piece is a part of one answer."""
    if tagged := _ANSWER_TAG.findall(text):
        text = tagged[-1][1]
    text = _LATEX_STYLE.sub(lambda styled: styled[1] or " ", text)
    for passage in (_CORRECTION.split(text)[-1], text):
        if boxed := ["".join(groups) for groups in _BOXED.findall(passage)]:
            return "\n".join(boxed) if several else boxed[-1]
    return text


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text)
    if re.search(f"[{_CJK}。、]", text):
        for pattern, replacement in _CJK_WORDS.items():
            text = re.sub(pattern, replacement, text)
    return text.strip()
