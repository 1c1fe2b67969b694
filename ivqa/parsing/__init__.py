"""Human parsing: the metrics of InclusiveHuman-10K, a trainable parser, and prompted segmentation."""

from pathlib import Path

EVALUATE_MODULE = str(Path(__file__).with_name("human_parsing"))
