"""From images and text to a model's tokens, and back. Evaluation and training both go through here."""

import copy
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from os.path import commonprefix
from typing import Any

import torch
from jinja2 import TemplateError
from PIL import Image, ImageOps
from torch.nn.utils.rnn import pad_sequence
from transformers import PreTrainedModel, ProcessorMixin

from ivqa.core.console import notice
from ivqa.core.errors import IvqaError
from ivqa.models.families import family_named
from ivqa.models.protocol import Prompt, Reply
from ivqa.models.settings import DEFAULT_IMAGE_SIZE, ModelIdentity
from ivqa.scenes.images import shrunk, shrunk_size
from ivqa.scoring.replies import open_thinking

MEDIA_TOKENS = ["image_token", "video_token", "audio_token", "boi_token"]
# Special tokens are dropped from a reply, but for those that set thinking apart or give a box.
MEANINGFUL_TOKEN = re.compile(r"think|thought|reason|analysis|channel|message|unused|answer|box|loc", re.IGNORECASE)
# Many models open with "Answer:". Their first token is then no candidate, and says little about their choice.
OPENINGS = ["", "Answer: "]
MANY_IMAGE_TOKENS = 640  # above LLaVA 1.5's 576, which no image size changes


class CannotShare(Exception):
    """The model's questions cannot be run on one shared prefix. The message says why."""


@dataclass(frozen=True)
class Prefix:
    """The tokens that every prompt about an image starts with, through its last image token. Empty with no image.

    `image_inputs` (such as `pixel_values`) and `token_inputs` (one value for each token, such as `token_type_ids`)
    are the processor's other outputs. `frame` is the width and height that boxes in pixels refer to.
    """

    tokens: list[int] = field(default_factory=list)
    image_inputs: dict[str, torch.Tensor] = field(default_factory=dict)
    token_inputs: dict[str, list[int]] = field(default_factory=dict)
    frame: tuple[int, int] | None = None


class Chat:
    """A model's processor and chat template, set up with the image size, system text and thinking switch."""

    def __init__(self, processor: ProcessorMixin, network: PreTrainedModel, identity: ModelIdentity) -> None:
        self.processor = copy.copy(processor)  # settings are changed below; the original stays fit to be saved
        self.tokenizer = processor.tokenizer
        self.identity = identity
        self.family = family_named(identity.family)
        self.image_token = getattr(network.config, "image_token_id", None)
        # The same in every call, because a fast tokenizer whose settings change cannot be used by two threads.
        # An encoder counts positions from its first column, so padding there would shift them.
        self._padding = {"padding": True, "padding_side": "right" if network.config.is_encoder_decoder else "left"}
        self.longest_side = identity.image_size  # that an image is shrunk to before the processor gets it
        # The default size only shrinks large photos. Other tiles would change what the model sees of small ones.
        self._may_suggest_size = network.device.type == "cpu" and identity.image_size in (None, DEFAULT_IMAGE_SIZE)
        if identity.image_size and identity.image_size != DEFAULT_IMAGE_SIZE:
            self._limit_tiles(identity.image_size, network.config)
        # The processor would crop the sides off. LLaVA was trained on images padded to a square instead.
        self.pads_to_square = identity.family == "llava" and getattr(processor.image_processor, "do_center_crop", False)
        if self.tokenizer.pad_token is None:
            self.tokenizer.pad_token = self.tokenizer.eos_token

        marks = [getattr(owner, name, None) for owner in (processor, self.tokenizer) for name in MEDIA_TOKENS]
        self._marks = re.compile("|".join(re.escape(str(mark)) for mark in [*marks, self.tokenizer.eos_token] if mark))
        listed = network.generation_config.eos_token_id
        stops = [*(listed if isinstance(listed, list) else [listed]), self.tokenizer.eos_token_id]
        self.stop_tokens = [token for token in dict.fromkeys(stops) if token is not None]
        self._answer_lead, self.end_token = self._answer_marks()
        special = {
            index: token.content for index, token in self.tokenizer.added_tokens_decoder.items() if token.special
        }
        self._dropped = {index for index, text in special.items() if not MEANINGFUL_TOKEN.search(text)}
        prompt = self.render("?", with_image=False)
        self._thinking_mark = open_thinking(prompt)
        self._answers_while_thinking = bool(open_thinking(prompt + self._answer_lead))

    def render(self, text: str, with_image: bool = True, answer: str | None = None) -> str:
        """The prompt as the model reads it, with the image first so that it lies inside the shared prefix."""
        text, system = self._defused(text), self._defused(self.identity.system or "")
        if not getattr(self.processor, "chat_template", None):
            image = self.processor.image_token if with_image and self.identity.family == "paligemma" else ""
            return image + f"{system}\n{text}".lstrip()
        picture = [{"type": "image"}] if with_image else []
        messages = [
            {"role": role, "content": [*(picture if role == "user" else []), {"type": "text", "text": said}]}
            for role, said in {"system": system or None, "user": text, "assistant": answer}.items()
            if said is not None
        ]
        thinking = {} if self.identity.thinking is None else {"enable_thinking": self.identity.thinking}
        try:
            return self.processor.apply_chat_template(messages, add_generation_prompt=answer is None, **thinking)
        except TemplateError as error:
            raise IvqaError(f"{self.identity.model}: its chat template says: {error}. Leave --system out.") from None

    def process(self, images: Sequence[Image.Image | None], texts: Sequence[str]) -> dict[str, Any]:
        """An ordinary padded batch, one image for each text. Either all of the images are None, or none is."""
        fitted = [[self._fitted(image)] for image in images if image is not None]
        prompts = [self.render(text, with_image=bool(fitted)) for text in texts]
        options = {"return_tensors": "pt", **self._options(prompts[0])}
        if not fitted:
            return dict(self.tokenizer(prompts, return_token_type_ids=False, **options))
        inputs = self.processor(images=fitted, text=prompts, **options)
        if self._may_suggest_size:
            self._suggest_size(max(row.count(self.image_token) for row in inputs["input_ids"].tolist()))
        return {name: value for name, value in inputs.items() if name != "labels"}

    def process_answered(
        self, images: Sequence[Image.Image | None], texts: Sequence[str], answers: Sequence[Sequence[int]]
    ) -> tuple[dict[str, Any], list[range]]:
        """A right-padded batch of prompts with their answers, and the columns whose logits predict each answer."""
        inputs = self.process(images, texts)
        lengths = inputs["attention_mask"].sum(dim=1).tolist()
        marks = {"attention_mask": 1, "token_type_ids": self.family.answer_token_type}
        for name in per_token_names(inputs):
            rows = []
            for row, length, answer in zip(inputs[name], lengths, answers, strict=True):
                added = answer[:-1] if name == "input_ids" else [marks.get(name, 0)] * (len(answer) - 1)
                rows.append(torch.cat([row[-length:], row.new_tensor(added)]))
            inputs[name] = pad_sequence(rows, True, self.tokenizer.pad_token_id if name == "input_ids" else 0)
        return inputs, [range(n - 1, n - 1 + len(answer)) for n, answer in zip(lengths, answers, strict=True)]

    def encode(self, image: Image.Image | None, texts: Sequence[str]) -> tuple[Prefix, list[list[int]]]:
        """The shared prefix, and the tokens that follow it in each prompt. The image is processed once."""
        prompts = [self._tokens(self.render(text, with_image=image is not None)) for text in texts]
        if image is None:
            return Prefix(), prompts
        inputs = self.process([image], texts[:1])
        per_token = {name: inputs.pop(name)[0].tolist() for name in per_token_names(inputs)}
        first = per_token.pop("input_ids")
        per_token.pop("attention_mask", None)
        if self.image_token not in first:
            raise CannotShare("its prompts have no image tokens")
        # Molmo2 counts the marks that close an image as part of it.
        typed = [index for index, kind in enumerate(per_token.get("mm_token_type_ids", [])) if kind]
        cut = max(len(first) - first[::-1].index(self.image_token), max(typed, default=0) + 1)
        token_inputs = {name: values[:cut] for name, values in per_token.items()}
        prefix = Prefix(first[:cut], inputs, token_inputs, self.frame(image, inputs))

        # The processor expands the image's placeholder and leaves the rest alone, so the first prompt shows how
        # the opening tokens of the others would be replaced.
        kept = len(commonprefix([first[cut:][::-1], prompts[0][::-1]]))  # noqa: RUF071 (tokens, not paths)
        opening, expanded = prompts[0][: len(prompts[0]) - kept], first[: len(first) - kept]
        questions = []
        for text, tokens in zip(texts, prompts, strict=True):
            if tokens[: len(opening)] == opening:
                whole = expanded + tokens[len(opening) :]
            else:
                whole = self.process([image], [text])["input_ids"][0].tolist()
            if whole[:cut] != prefix.tokens:
                raise CannotShare("its chat template puts the question before the image")
            questions.append(whole[cut:])
        return prefix, questions

    def frame(self, image: Image.Image, inputs: dict[str, Any], row: int = 0) -> tuple[int, int]:
        """The width and height at which the model saw the image in a row of processed `inputs`."""
        if "image_grid_thw" in inputs:
            _, rows, columns = inputs["image_grid_thw"][row].tolist()
            patch = self.processor.image_processor.patch_size
            return columns * patch, rows * patch
        return shrunk_size(image.size, self.longest_side or self.identity.image_size)

    def answer_tokens(self, answer: str) -> list[int]:
        """The tokens with which the model would give `answer` after a prompt, including the one that ends its turn."""
        text = self._answer_lead + self._defused(answer)
        # Tokenised after a prompt, since some tokenizers treat the start of a text in a way of their own.
        prompt = self.render("?", with_image=False)
        before, after = self._tokens(prompt, bare=True), self._tokens(prompt + text, bare=True)
        tokens = after[len(before) :] if after[: len(before)] == before else self._tokens(text, bare=True)
        return [*tokens, self.end_token]

    def reply(self, prompt: Prompt, prompt_tokens: int, tokens: Sequence[int], frame: tuple[int, int] | None) -> Reply:
        """The reply that generated tokens spell. With no stop token among them, it was cut off."""
        said = list(takewhile(lambda token: token not in self.stop_tokens, tokens))
        stopped = len(said) < len(tokens)
        text = self.tokenizer.decode([token for token in said if token not in self._dropped]).strip()
        # Thinking that the template opened must be seen as such. But a template that never closes it before an answer
        # teaches a tuned model to answer there.
        if self._thinking_mark and not (stopped and self._answers_while_thinking):
            text = f"{self._thinking_mark}\n{text}"
        usage = {"prompt_tokens": prompt_tokens, "completion_tokens": len(said) + stopped}
        return Reply(prompt.id, text, "ok", "stop" if stopped else "length", frame, served={"usage": usage})

    def _options(self, prompt: str) -> dict[str, Any]:
        has_start = self.tokenizer.bos_token and prompt.startswith(self.tokenizer.bos_token)
        return self._padding | ({"add_special_tokens": False} if has_start else {})

    def _tokens(self, text: str, bare: bool = False) -> list[int]:
        options = self._options(text) | ({"add_special_tokens": False} if bare else {})
        return list(self.tokenizer(text, **options)["input_ids"])

    def _defused(self, text: str) -> str:
        """`<image>` in a question is text, not a second image."""
        return self._marks.sub(lambda mark: f"{mark[0][0]} {mark[0][1:]}", text.strip())

    def _answer_marks(self) -> tuple[str, int]:
        """What the chat template puts between the prompt and an answer, and the token that it ends an answer with."""
        prompt = self.render("?", with_image=False)
        before, _, after = self.render("?", with_image=False, answer="<ANSWER>").partition("<ANSWER>")
        lead = before.removeprefix(prompt) if before.startswith(prompt) else ""
        ends = [token for token in self._tokens(after, bare=True) if token in self.stop_tokens]
        return lead, (ends or self.stop_tokens)[0]

    def _suggest_size(self, image_tokens: int) -> None:
        if image_tokens > MANY_IMAGE_TOKENS:
            self._may_suggest_size = False
            notice(f"An image takes {image_tokens:,} tokens, which is slow on a CPU. Try --image-size 512.")

    def _limit_tiles(self, size: int, config: Any) -> None:
        """Some processors enlarge any image to fill all their tiles, so shrinking it first would save nothing."""
        images = self.processor.image_processor = copy.deepcopy(self.processor.image_processor)
        if config.model_type in {"idefics3", "smolvlm"}:
            self.longest_side = None
            token_side = config.vision_config.patch_size * config.scale_factor
            if size < images.max_image_size["longest_edge"]:
                tokens_across = max(1, round(size / token_side))
                size = tokens_across * token_side
                images.max_image_size = {"longest_edge": size}
                self.processor.image_seq_len = tokens_across**2
            images.size = type(images.size)(longest_edge=size)
        elif grids := getattr(images, "image_grid_pinpoints", None):
            # The network works out the grid again from the image's size, so only that size can limit it.
            tile = min(map(min, grids))
            self.longest_side = min(size, tile * max(1, round(size / tile)))
        elif tile := getattr(getattr(images, "size", None), "height", None):
            for limit in ["max_patches", "max_crops"]:
                if most := getattr(images, limit, None):
                    setattr(images, limit, min(most, max(1, round(size / tile)) ** 2))

    def _fitted(self, image: Image.Image) -> Image.Image:
        image = shrunk(image, self.longest_side)
        if self.pads_to_square:
            grey = tuple(int(255 * mean) for mean in self.processor.image_processor.image_mean)
            return ImageOps.pad(image, (max(image.size), max(image.size)), color=grey)
        return image


class Candidates:
    """The ways in which a model may spell each candidate, as tokens. A candidate's probability is their sum."""

    def __init__(self, chat: Chat, texts: Sequence[str]) -> None:
        self.texts = texts
        ended = [
            (index, chat.answer_tokens(opening + spelling))
            for index, text in enumerate(texts)
            for opening in OPENINGS
            for spelling in dict.fromkeys([text, text[:1].upper() + text[1:]])
        ]
        self._owners = torch.tensor([index for index, _ in ended])
        # A reply may go on after the candidate, unless that could make it another one ("1" and "10").
        self.spellings = [
            tokens if len(tokens) == 1 or _begins_another(index, tokens[:-1], ended) else tokens[:-1]
            for index, tokens in ended
        ]

    def most_likely(self, logits: Sequence[torch.Tensor]) -> str:
        """`logits` holds, for each spelling, the logits that predict its tokens: [tokens, vocabulary]."""
        likelihoods = [
            rows.float().log_softmax(dim=-1)[range(len(tokens)), tokens].sum()
            for rows, tokens in zip(logits, self.spellings, strict=True)
        ]
        by_spelling = torch.stack(likelihoods).cpu()
        totals = [by_spelling[self._owners == index].logsumexp(dim=0) for index in range(len(self.texts))]
        return self.texts[int(torch.stack(totals).argmax())]


def _begins_another(index: int, tokens: list[int], spellings: list[tuple[int, list[int]]]) -> bool:
    return any(owner != index and other[: len(tokens)] == tokens for owner, other in spellings)


def per_token_names(inputs: dict[str, Any]) -> list[str]:
    """Which of a processor's outputs have one value for each token."""
    shape = inputs["input_ids"].shape
    of_text = [name for name in inputs if not re.search("image|pixel", name)]  # theirs may have that shape by chance
    return [name for name in of_text if getattr(inputs[name], "shape", None) == shape]
