"""A model behind an OpenAI-compatible server: vLLM, Ollama, llama.cpp or a hosted one."""

import base64
import io
import math
import re
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from PIL import Image

from ivqa.core.console import notice
from ivqa.core.errors import IvqaError
from ivqa.models.client import TIMED_OUT, BadRequest, ChatClient, RequestFailed, chat_url, read_api_key, shown_url
from ivqa.models.families import family_named, family_of_name
from ivqa.models.protocol import Prompt, Reply, Request, Usage, refuse_candidates
from ivqa.models.settings import DEFAULT_IMAGE_SIZE, ModelIdentity, ModelSettings, read_adapter_settings
from ivqa.scenes.images import shrunk
from ivqa.scoring.replies import has_thinking

CONCURRENT_REQUESTS = 16
FAILURES_IN_A_ROW = 32  # after this many, the server is at fault and not the questions
FEWEST_TIME_OUTS_IN_A_ROW = 3
SILENCE_S = 30.0  # until the user is first told of it
LARGEST_PNG_PIXELS = 1024 * 1024
QWEN_GRID, QWEN_FEWEST_PIXELS, QWEN_MOST_PIXELS = 28, 56 * 56, 1280 * 28 * 28
THINKING_TOKENS = 4096
CLAUDE_FEWEST_THINKING_TOKENS = 1024

# How a server's complaint names each field that we can do without. In this order: one about temperature may speak of
# thinking, and Gemini's and Ollama's about reasoning_effort speak of nothing else.
_COMPLAINTS = {
    "budget_field": "max_completion_tokens",
    "sends_schema": "response_format|json_schema",
    "temperature": "temperature",
    "chat_template_kwargs": "chat_template_kwargs",
    "thinking": "thinking",
    "reasoning_effort": "reasoning|think",
}
_FILTERED = re.compile(
    "content_filter|refusal|safety|prohibited|blocklist|recitation|spii|sensitive|guardrail|moderat", re.IGNORECASE
)
_CUT_OFF = {"length", "max_tokens", "max_output_tokens", "model_length", "model_context_window_exceeded"}


def describe_endpoint(settings: ModelSettings) -> ModelIdentity:
    """Asks the server nothing. Which weights it serves under the name is beyond what ivqa can check."""
    for flag in ["adapter", "revision", "quantize"]:
        if getattr(settings, flag):
            raise IvqaError(f"--{flag} has no effect with --endpoint. Set it on the server, and name that in --model.")
    family = family_of_name(settings.model)
    tuned = read_adapter_settings(Path(settings.model))  # a merged model, served from its folder on this machine
    return ModelIdentity(
        model=settings.model,
        family=family,
        image_size=settings.image_size or tuned.image_size,
        thinking=settings.thinking,
        system=(tuned.system if settings.system is None else settings.system) or None,
        boxes=tuned.boxes or family_named(family).boxes,
        endpoint=shown_url(chat_url(str(settings.endpoint))),
        request_fields=settings.request_fields,
        thinking_tokens=settings.thinking_tokens,
    )


class EndpointModel:
    """Sends an image's questions one after another, with the same bytes first, so the server can reuse its prefix."""

    def __init__(self, settings: ModelSettings) -> None:
        self.identity, self.tuned = describe_endpoint(settings), read_adapter_settings(Path(settings.model))
        self.concurrency = settings.batch_size or CONCURRENT_REQUESTS
        self.url, self.api_key_env = chat_url(str(settings.endpoint)), settings.api_key_env
        read_api_key(self.api_key_env)
        self.timeout = settings.timeout
        self.thinking_tokens = THINKING_TOKENS if settings.thinking_tokens is None else settings.thinking_tokens
        # What the replies teach us, for all later requests.
        self._fields = _optional_fields(settings, self.thinking_tokens)
        self._thinks = True if settings.thinking or settings.thinking_tokens else None
        self._thinks_in_content = False
        self._probing = threading.Lock()

    def answer(self, requests: Iterable[Request]) -> Iterator[Reply]:
        failures = time_outs = 0
        for reply in self._replies(requests):
            yield reply
            failures = failures + 1 if reply.status == "failed" else 0
            time_outs = time_outs + 1 if reply.finish_reason.startswith(TIMED_OUT) else 0
            if failures == FAILURES_IN_A_ROW or time_outs == max(self.concurrency, FEWEST_TIME_OUTS_IN_A_ROW):
                raise IvqaError(
                    f"{self.identity.endpoint}: {failures} questions failed in a row "
                    f"({reply.finish_reason}). Check the server, then run the same command to resume."
                )

    def _replies(self, requests: Iterable[Request]) -> Iterator[Reply]:
        finished: SimpleQueue[Reply | Exception] = SimpleQueue()
        in_flight = 0

        def ask(prompt: Prompt, image_url: str | None, frame: tuple[int, int] | None) -> None:
            try:
                finished.put(replace(self._ask(client, prompt, image_url), frame=frame))
            except RequestFailed as failure:
                finished.put(Reply(prompt.id, "", failure.status, str(failure), frame))
            except Exception as error:
                finished.put(error)

        def next_finished() -> Reply | Exception:
            silent_s = 0.0
            while True:
                try:
                    return finished.get(timeout=silent_s or SILENCE_S)
                except Empty:
                    silent_s += silent_s or SILENCE_S
                    client.tell_silence(silent_s)

        def collect(leave: int) -> Iterator[Reply]:
            """Until only `leave` are in flight. Before a fault stops the run, the replies under way are passed on."""
            nonlocal in_flight
            fault = None
            while in_flight > leave or not finished.empty():
                outcome, in_flight = next_finished(), in_flight - 1
                if isinstance(outcome, Reply):
                    yield outcome
                else:
                    fault, leave = fault or outcome, 0
                    client.pace.stop()
            if fault:
                raise fault

        with closing(ChatClient(self.url, self.api_key_env, self.concurrency, self.timeout)) as client:
            for request in requests:
                refuse_candidates(request, "an endpoint")
                image = self._fitted(request.image) if request.image else None
                shown = (_data_url(image), image.size) if image else (None, None)
                for prompt in request.prompts:
                    yield from collect(self.concurrency - 1)
                    # Daemon threads, since a pool would make Ctrl-C wait for the slowest reply.
                    threading.Thread(target=ask, args=(prompt, *shown), daemon=True).start()
                    in_flight += 1
            yield from collect(0)

    def _ask(self, client: ChatClient, prompt: Prompt, image_url: str | None) -> Reply:
        """A task's budget fits an answer alone, so a model that turns out to think is asked again with more."""
        parts: list[dict[str, Any]] = [{"type": "image_url", "image_url": {"url": image_url}}] if image_url else []
        messages: list[dict[str, Any]] = [{"role": "user", "content": [*parts, {"type": "text", "text": prompt.text}]}]
        if self.identity.system:
            messages.insert(0, {"role": "system", "content": self.identity.system})

        def ask(extra_tokens: int) -> Reply:
            completion = self._complete(client, messages, prompt.max_new_tokens + extra_tokens, prompt.schema)
            return self._marked(_reply(prompt, completion, self.identity.thinking))

        if self._thinks or not self.thinking_tokens:
            return ask(self.thinking_tokens)
        reply = ask(0)
        if reply.status == "ok" and (reply.finish_reason != "length" or _shows_thinking(reply)):
            self._learn_thinks(_shows_thinking(reply))
        if reply.finish_reason != "length":
            return reply
        # Thinking whose opening mark is in the chat template looks like any cut-off answer, until it ends.
        with self._probing:
            if self._thinks is None:
                longer = reply
                with suppress(BadRequest):  # the server may have no room for so many tokens
                    longer = ask(self.thinking_tokens)
                self._learn_thinks(_shows_thinking(longer))
                return longer if _shows_thinking(longer) else reply
        return ask(self.thinking_tokens) if self._thinks else reply

    def _learn_thinks(self, thinks: bool) -> None:
        was_known, self._thinks = self._thinks, self._thinks or thinks
        if thinks and not was_known:
            notice(f"{self.identity.model} thinks before it answers, and gets {self.thinking_tokens} tokens for that.")

    def _marked(self, reply: Reply) -> Reply:
        """Where thinking comes in the content, a reply that is cut off before any mark is all thinking."""
        if has_thinking(reply.text):
            self._thinks_in_content = True
        elif self._thinks_in_content and reply.finish_reason == "length":
            return replace(reply, text=f"<think>{reply.text}")
        return reply

    def _complete(
        self, client: ChatClient, messages: list[dict[str, Any]], max_tokens: int, schema: dict[str, Any] | None
    ) -> dict[str, Any]:
        """Send the request, and again with the next value of any field that the server objects to."""
        fields = dict(self._fields)
        while True:
            body = {"model": self.identity.model, "messages": messages, "max_tokens": max_tokens}
            body |= self.identity.request_fields or {}
            body |= {name: values[0] for name, values in fields.items()}
            if body.pop("budget_field") == "max_completion_tokens":
                body.setdefault("max_completion_tokens", body.pop("max_tokens"))
            if body.pop("sends_schema") and schema:
                described = {"name": "reply", "strict": True, "schema": schema}
                body.setdefault("response_format", {"type": "json_schema", "json_schema": described})
            try:
                completion = client.complete({name: value for name, value in body.items() if value is not None})
            except BadRequest as error:
                if "output limit was reached" in error.complaint:  # OpenAI's way to say that thinking took it all
                    return {"choices": [{"finish_reason": "length"}]}
                named = (name for name, words in _COMPLAINTS.items() if re.search(words, error.complaint))
                if not (name := next((name for name in named if len(fields.get(name, ())) > 1), None)):
                    raise
                fields[name] = fields[name][1:]
            else:
                self._keep(fields)  # only now: a complaint about something else may have echoed the request
                return completion

    def _keep(self, fields: dict[str, tuple[Any, ...]]) -> None:
        given_up = {name: values for name, values in fields.items() if len(values) < len(self._fields[name])}
        self._fields = self._fields | given_up
        if "temperature" in given_up:
            notice(f"{self.identity.model} accepts no temperature, so its replies are sampled and will vary.")

    def _fitted(self, image: Image.Image) -> Image.Image:
        image = shrunk(image, self.identity.image_size)
        if self.identity.family != "qwen2_5_vl":
            return image
        # Its boxes are in pixels of the resized image, which no server reports. So send a size that is left alone.
        most = QWEN_MOST_PIXELS if self.identity.image_size in (None, DEFAULT_IMAGE_SIZE) else math.inf
        width, height = (QWEN_GRID * round(side / QWEN_GRID) for side in image.size)
        if not QWEN_FEWEST_PIXELS <= width * height <= most:
            pixels, whole = (most, math.floor) if width * height > most else (QWEN_FEWEST_PIXELS, math.ceil)
            scale = math.sqrt(pixels / (image.width * image.height))
            width, height = (QWEN_GRID * max(1, whole(side * scale / QWEN_GRID)) for side in image.size)
        return image.resize((width, height), Image.Resampling.BICUBIC)


def _optional_fields(settings: ModelSettings, thinking_tokens: int) -> dict[str, tuple[Any, ...]]:
    """The values to try for each field, best first. None leaves it out. Servers differ in which they take."""
    given, thinking = settings.request_fields or {}, settings.thinking
    fields: dict[str, tuple[Any, ...]] = {}
    if thinking is not None:
        fields["chat_template_kwargs"] = ({"enable_thinking": thinking}, None)
        fields["reasoning_effort"] = ("medium", None) if thinking else ("none", "minimal", "low", None)
    if thinking is not None and "claude" in settings.model.lower():  # Anthropic ignores the other two
        enabled = {"type": "enabled", "budget_tokens": max(thinking_tokens, CLAUDE_FEWEST_THINKING_TOKENS)}
        fields["thinking"] = (enabled, {"type": "adaptive"}, None) if thinking else ({"type": "disabled"}, None)
    fields = {name: values for name, values in fields.items() if name not in given}
    fields["temperature"] = (given.get("temperature", 0), None)
    fields["budget_field"] = ("max_tokens", "max_completion_tokens")  # chooses a name, and is not sent itself
    fields["sends_schema"] = (True, False)  # nor is this
    return fields


def _data_url(image: Image.Image) -> str:
    """Lossless, unless that would make a photo many megabytes."""
    kind = "png" if image.width * image.height <= LARGEST_PNG_PIXELS else "jpeg"
    buffer = io.BytesIO()
    image.save(buffer, kind, quality=95, compress_level=1)
    return f"data:image/{kind};base64,{base64.b64encode(buffer.getvalue()).decode()}"


def _reply(prompt: Prompt, completion: dict[str, Any], thinking: bool | None) -> Reply:
    """Empty content is an empty reply: cut off if the budget ran out, and a refusal only if the server says so."""
    choice = completion["choices"][0]
    message, finish_reason = choice.get("message") or {}, str(choice.get("finish_reason") or "stop")
    if finish_reason.lower() in _CUT_OFF:
        finish_reason = "length"
    content = message.get("content")
    if isinstance(content, list):
        parts = [part for part in content if isinstance(part, dict) and part.get("type", "text") == "text"]
        content = "".join(str(part.get("text", "")) for part in parts)
    text = str("" if content is None else content).strip()
    served = {name: completion[name] for name in ["model", "usage"] if completion.get(name)}
    if reasoning := message.get("reasoning_content") or message.get("reasoning"):
        served["reasoning"] = str(reasoning).strip()
    if (message.get("refusal") and not text) or _FILTERED.search(finish_reason):
        return Reply(prompt.id, text or str(message.get("refusal") or ""), "refused", finish_reason, served=served)
    if not text and finish_reason == "stop" and not thinking:
        text = served.get("reasoning", "")  # a reasoning parser that saw no thinking end files the answer there
    return Reply(prompt.id, text, "ok", finish_reason, served=served)


def _shows_thinking(reply: Reply) -> bool:
    served = reply.served or {}
    is_spent_unseen = reply.finish_reason == "length" and not reply.text
    has_reasoning = served.get("reasoning", reply.text) != reply.text
    return is_spent_unseen or has_reasoning or has_thinking(reply.text) or Usage.of(served).thinking > 0
