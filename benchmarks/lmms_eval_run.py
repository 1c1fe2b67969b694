"""One timed run of lmms-eval 0.7.3 on an `ivqa export`. eval_speed.py starts it with the peer's own Python."""

import json
import sys
from functools import partial
from types import SimpleNamespace

import torch
from lmms_eval.evaluator import simple_evaluate
from lmms_eval.models.chat import huggingface
from lmms_eval.tasks import TaskManager
from transformers import AutoModelForImageTextToText

from benchmarks.timing import clock, peak_gigabytes


class Peer(huggingface.Huggingface):
    """Its stock wrapper, mended and given its fastest settings. Generation is its own."""

    def __init__(self, model: str, dtype: str, image_size: int, batch_size: int) -> None:
        def load(name: str, torch_dtype: str, **options: object) -> torch.nn.Module:
            return AutoModelForImageTextToText.from_pretrained(name, dtype=dtype, **options)

        # It would load the model without its output layer, and always in bfloat16.
        huggingface.AutoModel = SimpleNamespace(from_pretrained=load)
        device = "cuda" if torch.cuda.is_available() else "cpu"
        super().__init__(model, device=device, device_map=device, batch_size=batch_size)

        processor = self.processor
        processor.tokenizer.padding_side = "left"
        if self.config.model_type in {"idefics3", "smolvlm"}:  # one tile, with the pixels that ivqa gives it
            processor.image_processor.size = type(processor.image_processor.size)(longest_edge=image_size)
        self.processor = partial(lambda videos, audios, **inputs: processor(**inputs))  # it passes empty lists
        self.processor.apply_chat_template = processor.apply_chat_template
        self.processor.batch_decode = processor.batch_decode

    def generate_until(self, requests: list) -> list:
        start = clock()
        results = super().generate_until(requests)
        self.seconds = clock() - start
        ids = [self.task_dict[task][split][row]["id"] for *_, row, task, split in (one.args for one in requests)]
        self.replies = {name: result.text.strip() for name, result in zip(ids, results, strict=True)}
        return results


def main(tasks: str, **settings: object) -> dict:
    peer = Peer(**settings)
    manager = TaskManager(include_path=tasks, include_defaults=False)
    simple_evaluate(peer, tasks=["ivqa_all"], task_manager=manager, bootstrap_iters=0, log_samples=False)
    return {"seconds": peer.seconds, "replies": peer.replies, "gigabytes": peak_gigabytes()}


if __name__ == "__main__":
    print("\n" + json.dumps(main(**json.loads(sys.argv[1]))))
