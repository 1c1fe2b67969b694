import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil
import pytest
import torch
from peft import LoraConfig, get_peft_model
from safetensors.torch import load_file, save_file

from ivqa.core.errors import IvqaError
from ivqa.core.files import write_json
from ivqa.models import hardware, identity
from ivqa.models.families import BOXES
from ivqa.models.loading import describe_model
from ivqa.models.local import LocalModel
from ivqa.models.settings import ADAPTER_SETTINGS_FILE, AdapterSettings
from ivqa.models.weights import load_vlm
from ivqa.scoring.boxes import CONVENTIONS
from tests.models.asking import loaded, mixed_requests, replies, saved_adapter, settings
from tests.models.tiny import tiny_model

pytestmark = pytest.mark.slow

WEIGHTS = "adapter_model.safetensors"


@pytest.mark.parametrize(
    ("family", "boxes"),
    [
        ("smolvlm", None),
        ("gemma3", None),
        ("gemma4", "yxyx_1000"),
        ("gemma4_unified", "yxyx_1000"),
        ("llava", "xyxy_unit_padded"),
        ("internvl", "xyxy_1000"),
        ("qwen2_5_vl", "xyxy_pixels"),
        ("qwen3_vl", "xyxy_1000"),
        ("paligemma", "paligemma"),
        ("florence2", "florence"),
    ],
)
def test_a_family_has_its_own_box_convention(tiny, family, boxes):
    assert describe_model(settings(tiny(family))).boxes == boxes


def test_every_familys_convention_can_be_read():
    assert set(BOXES.values()) <= set(CONVENTIONS)


def test_a_folders_revision_follows_its_content_alone(tiny, tmp_path, monkeypatch):
    monkeypatch.setattr(identity, "LARGE_FILE_BYTES", 0)  # so that digests are remembered
    folder = shutil.copytree(tiny("llava"), tmp_path / "llava")
    (folder / "README.md").write_text("Notes")
    revisions = [describe_model(settings(folder)).revision]
    assert revisions[0] == describe_model(settings(tiny("llava"))).revision

    tiny_model("llava", tmp_path, seed=1)
    revisions.append(describe_model(settings(folder)).revision)
    (folder / "chat_template.jinja").write_text("Another template")
    revisions.append(describe_model(settings(folder)).revision)
    assert len(set(revisions)) == 3


def test_an_adapter_brings_its_settings_and_flags_override_them(tiny, tmp_path):
    folder = tiny("qwen3_vl")
    saved_adapter(folder, tmp_path / "adapter")
    tuned = AdapterSettings(boxes="xyxy_100", image_size=64, system="Be brief.")
    write_json(tmp_path / "adapter" / ADAPTER_SETTINGS_FILE, tuned.model_dump())
    first = describe_model(settings(folder, adapter=tmp_path))
    assert (first.boxes, first.image_size, first.system) == ("xyxy_100", 64, "Be brief.")
    assert first == describe_model(settings(folder, adapter=tmp_path / "adapter"))

    saved_adapter(folder, tmp_path / "adapter", seed=1)
    second = describe_model(settings(folder, adapter=tmp_path, image_size=96, system=""))
    assert (second.image_size, second.system) == (96, None)
    assert second.adapter != first.adapter


def test_a_merged_model_brings_its_settings(tiny, tmp_path):
    folder = shutil.copytree(tiny("smolvlm"), tmp_path / "merged")
    write_json(folder / ADAPTER_SETTINGS_FILE, AdapterSettings(boxes="xyxy_100", image_size=64).model_dump())
    described = describe_model(settings(folder))
    assert (described.boxes, described.image_size) == ("xyxy_100", 64)


@pytest.mark.parametrize("family", ["smolvlm", "qwen3_vl"])
def test_a_loaded_adapter_answers_like_the_model_that_saved_it(tiny, tmp_path, family):
    trained, requests = saved_adapter(tiny(family), tmp_path / "adapter"), mixed_requests()
    expected = replies(LocalModel(trained, "plain"), requests)
    model = loaded(tiny(family), adapter=tmp_path / "adapter")
    assert model.engine == "shared"
    assert replies(model, requests) == expected != replies(loaded(tiny(family)), requests)


@pytest.mark.parametrize(
    "damage",
    [
        lambda weights: {name.replace("layers", "blocks"): weight for name, weight in weights.items()},
        lambda weights: {name: weight for name, weight in weights.items() if "layers.1" not in name},
        lambda weights: {name: weight for name, weight in weights.items() if "connector" not in name},
        lambda weights: weights | {"base_model.model.other.lora_A.weight": torch.zeros(1)},
        lambda weights: {name: weight[:1].clone() for name, weight in weights.items()},
    ],
    ids=["renamed", "layer missing", "projector missing", "left over", "other shapes"],
)
def test_an_adapter_that_does_not_fit_is_refused(tiny, tmp_path, damage):
    saved_adapter(tiny("smolvlm"), tmp_path)
    save_file(damage(load_file(tmp_path / WEIGHTS)), tmp_path / WEIGHTS)
    with pytest.raises(IvqaError, match="the model that it was trained on"):
        loaded(tiny("smolvlm"), adapter=tmp_path)


def text_logits(network):
    with torch.no_grad():
        return network(input_ids=torch.arange(20)[None]).logits


def random_lora(model_folder, folder, targets):
    """Save an adapter as plain PEFT does, and give the logits that it has there."""
    config = LoraConfig(r=4, target_modules=targets, init_lora_weights=False)
    adapted = get_peft_model(load_vlm(settings(model_folder)).network, config)
    adapted.save_pretrained(folder)
    return text_logits(adapted)


def test_an_adapter_with_older_key_names_loads_as_under_todays(tiny, tmp_path):
    expected = random_lora(tiny("llava"), tmp_path, ["q_proj", "down_proj"])
    older = {"model.language_model.": "language_model.model.", "model.vision_tower.": "vision_tower.vision_model."}
    weights = load_file(tmp_path / WEIGHTS)
    for today, then in older.items():
        weights = {name.replace(today, then, 1): weight for name, weight in weights.items()}
    assert weights.keys().isdisjoint(load_file(tmp_path / WEIGHTS))
    save_file(weights, tmp_path / WEIGHTS)
    found = text_logits(load_vlm(settings(tiny("llava"), adapter=tmp_path)).network)
    torch.testing.assert_close(found, expected, atol=1e-4, rtol=0)


@pytest.mark.filterwarnings("ignore::UserWarning:peft")
@pytest.mark.parametrize("target", ["lm_head", "embed_tokens", "q_proj"])
def test_an_adapter_on_one_of_two_tied_layers_leaves_the_other_alone(tiny, tmp_path, target):
    vlm = load_vlm(settings(tiny("gemma3")))
    vlm.network.config.tie_word_embeddings = vlm.network.config.text_config.tie_word_embeddings = True
    vlm.network.lm_head.weight = vlm.network.get_input_embeddings().weight

    def saved(network, name):
        network.save_pretrained(tmp_path / name)
        vlm.processor.save_pretrained(tmp_path / name)
        return tmp_path / name

    expected = random_lora(saved(vlm.network, "tied"), tmp_path / "adapter", [target])
    merged = load_vlm(settings(tmp_path / "tied", adapter=tmp_path / "adapter")).network
    for network in [merged, load_vlm(settings(saved(merged, "merged"))).network]:
        torch.testing.assert_close(text_logits(network), expected, atol=1e-4, rtol=0)
        assert (network.lm_head.weight is network.get_input_embeddings().weight) == (target == "q_proj")


def test_misplaced_and_pickled_adapters_are_refused(tiny, tmp_path):
    saved_adapter(tiny("smolvlm"), tmp_path)
    with pytest.raises(IvqaError, match="does not fit"):
        loaded(tiny("llava"), adapter=tmp_path)
    with pytest.raises(IvqaError, match="Give it to --adapter"):
        loaded(tmp_path)
    (tmp_path / WEIGHTS).rename(tmp_path / "adapter_model.bin")
    with pytest.raises(IvqaError, match="safetensors"):
        loaded(tiny("smolvlm"), adapter=tmp_path)


def pickle_weights(folder):
    torch.save(load_file(folder / "model.safetensors"), folder / "pytorch_model.bin")
    (folder / "model.safetensors").unlink()


def drop_a_weight(folder):
    weights = load_file(folder / "model.safetensors")
    save_file(dict(list(weights.items())[1:]), folder / "model.safetensors", {"format": "pt"})


def ask_for_own_code(folder):
    config = json.loads((folder / "config.json").read_text())
    write_json(folder / "config.json", config | {"model_type": "mine", "auto_map": {"AutoConfig": "mine.Config"}})


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: (folder / "config.json").unlink(), "has no config.json"),
        (lambda folder: (folder / "config.json").write_text("{"), "broken JSON"),
        (lambda folder: (folder / "model.safetensors").write_bytes(b"cut"), "cannot be loaded"),
        (lambda folder: (folder / "processor_config.json").unlink(), "cannot be loaded"),
        (pickle_weights, "safetensors"),
        (drop_a_weight, "lacks 1 weights"),
        (ask_for_own_code, "--trust-remote-code"),
    ],
)
def test_a_broken_model_folder_gets_a_message(tiny, tmp_path, damage, message):
    folder = shutil.copytree(tiny("llava"), tmp_path / "model")
    damage(folder)
    with pytest.raises(IvqaError, match=message):
        loaded(folder)


def test_a_kernel_that_the_config_names_is_not_fetched(tiny, tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    folder = shutil.copytree(tiny("llava"), tmp_path / "model")
    config = json.loads((folder / "config.json").read_text())
    write_json(folder / "config.json", config | {"attn_implementation": "kernels-community/flash-attn2"})
    assert loaded(folder).engine == "shared"


def test_an_unknown_model_or_device_gets_a_message(tiny, tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    for name in [tmp_path / "absent", "nobody/nothing"]:
        with pytest.raises(IvqaError, match="Unknown model"):
            describe_model(settings(name))
    for device in ["gpu", "cuda:99"]:
        with pytest.raises(IvqaError, match="has no device"):
            loaded(tiny("llava"), device=device)


@pytest.mark.parametrize("quantize", ["4bit", "8bit"])
def test_quantising_spares_the_vision_side_and_keeps_an_adapter_unmerged(tiny, tmp_path, quantize):
    saved_adapter(tiny("qwen2_5_vl"), tmp_path)
    model = loaded(tiny("qwen2_5_vl"), quantize=quantize, adapter=tmp_path)
    modules = dict(model.vlm.network.named_modules())
    quantised = [name for name, module in modules.items() if type(module).__module__.startswith("bitsandbytes")]
    assert {model.vlm.structure.part_of(name) for name in quantised} == {"language_model"}
    assert any("lora_B" in name for name in modules)
    assert model.engine == "shared"
    replies(model, mixed_requests(2))


def test_quantising_says_that_it_leaves_experts_alone(tiny, capsys):
    load_vlm(settings(tiny("qwen3_vl"), quantize="4bit"))
    assert "experts" not in capsys.readouterr().err
    network = load_vlm(settings(tiny("qwen3_vl_moe"), quantize="4bit")).network
    experts = [weight for name, weight in network.named_parameters() if ".experts." in name]
    assert {weight.dtype for weight in experts} == {torch.float32}
    share = sum(weight.numel() for weight in experts) / network.num_parameters()
    assert f"in float32. They are {share:.0%} of its weights" in capsys.readouterr().err


def test_gemma3_gets_float16_only_if_asked_and_with_a_warning(tiny, monkeypatch, capsys):
    monkeypatch.setattr(hardware, "fastest_dtype", lambda device: "float16")
    chosen = [describe_model(settings(tiny(family), dtype="auto")).dtype for family in ["llava", "gemma3"]]
    assert chosen == ["float16", "float32"]
    load_vlm(settings(tiny("gemma3"), dtype="float16"))
    assert "overflows in float16" in capsys.readouterr().err


def test_the_projector_of_a_model_without_a_vision_encoder_is_found(tiny):
    structure = load_vlm(settings(tiny("gemma4_unified"))).structure
    assert (structure.vision_encoder, structure.projectors) == (None, ("model.embed_vision",))


@pytest.mark.parametrize(("launched", "processes", "threads"), [(True, "1", [8]), (True, "2", [4]), (False, "1", [])])
def test_threads_are_given_back_only_under_the_launcher(monkeypatch, launched, processes, threads):
    given = []
    monkeypatch.setattr(torch, "set_num_threads", given.append)
    monkeypatch.setattr(hardware, "core_count", lambda: 8)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    monkeypatch.setenv("LOCAL_WORLD_SIZE", processes)
    monkeypatch.setenv("ACCELERATE_MIXED_PRECISION", "no")
    if not launched:
        monkeypatch.delenv("ACCELERATE_MIXED_PRECISION")
    hardware.reclaim_threads()
    assert given == threads


@pytest.mark.parametrize("threads", [1, 3])
def test_prefetching_starts_no_compute_threads_and_leaves_the_others_theirs(threads, request):
    def running():
        return {one.id for one in psutil.Process().threads()}

    def started_by_work(_=None):
        before = running()
        torch.ones(500, 500).add(1).sqrt()  # one for OpenMP, and one for MKL, which keeps its own count
        return len(running() - before)

    request.addfinalizer(partial(torch.set_num_threads, torch.get_num_threads()))
    torch.set_num_threads(2)
    items = (started_by_work() for _ in range(6))
    assert sum(hardware.prefetch(lambda read: read + started_by_work(), items, depth=4, threads=threads)) == 0
    assert torch.get_num_threads() == 2
    with ThreadPoolExecutor(1) as later:
        assert later.submit(started_by_work).result() > 0


def test_settings_endpoints_and_functions_need_no_torch():
    code = "import sys, ivqa.models.loading, ivqa.models.endpoint, ivqa.models.function; print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@pytest.mark.parametrize(("bfloat16_seconds", "expected"), [(0.3, "bfloat16"), (0.95, "float32"), (1.3, "float32")])
def test_a_cpu_is_timed_once_and_gets_bfloat16_only_for_a_clear_gain(monkeypatch, bfloat16_seconds, expected):
    def timed(product, **_):
        return [bfloat16_seconds if product().dtype == torch.bfloat16 else 1]

    monkeypatch.setattr(hardware, "_timed_cpu_dtype", hardware._timed_cpu_dtype.__wrapped__)
    monkeypatch.setattr("timeit.repeat", timed)
    assert hardware.fastest_dtype(torch.device("cpu")) == expected
    monkeypatch.setattr("timeit.repeat", None)
    assert hardware.fastest_dtype(torch.device("cpu")) == expected


# Tells bitsandbytes that the CPU has bfloat16, and prints each kernel that is asked of the Hub.
ON_A_CPU_WITH_BFLOAT16 = """
import ctypes, sys, kernels
from ivqa.models.settings import ModelSettings
from ivqa.models.weights import load_vlm

class Library(ctypes.CDLL):
    has_avx512bf16_cpu = lambda self: True

ctypes.cdll = ctypes.LibraryLoader(Library)
kernels.get_kernel = lambda name, **_: print(name)
load_vlm(ModelSettings(model=sys.argv[1], adapter=sys.argv[2], dtype="float32", device="cpu"))
print(sys.modules["bitsandbytes.functional"].has_avx512bf16() and sys.modules["kernels"] is kernels)
"""


@pytest.mark.exhaustive
def test_an_adapter_loads_with_no_word_from_bitsandbytes_and_no_kernel_from_the_hub(tiny, tmp_path):
    saved_adapter(tiny("llava"), tmp_path)
    command = [sys.executable, "-c", ON_A_CPU_WITH_BFLOAT16, tiny("llava"), tmp_path]
    finished = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"CUDA_VISIBLE_DEVICES": ""})
    assert (finished.stdout, finished.stderr) == ("True\n", "")
