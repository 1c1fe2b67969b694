import re

from benchmarks import engine_speed
from benchmarks.random_vlm import ARCHITECTURES
from ivqa.models.engine.features import LIMIT_VARIABLE


def test_the_speed_benchmark_runs_an_architecture_built_from_its_config(monkeypatch, capsys):
    text = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 8}
    vision = {"hidden_size": 64, "intermediate_size": 16, "depth": 1, "deepstack_visual_indexes": [0]}
    monkeypatch.setitem(ARCHITECTURES, "small", (text, vision))
    monkeypatch.setenv(LIMIT_VARIABLE, "0")
    flags = "--model small --images 1 --image-size 64 --dtype float32 --plain-batches 8 --repeats 2"
    monkeypatch.setattr("sys.argv", ["engine_speed", *flags.split()])
    engine_speed.main()
    assert re.search(r"\d times as fast; 8 of 8 replies are the same", capsys.readouterr().out)
