"""Which scenes make up the built-in benchmark."""

IMAGE_SIZE = 512
SPLIT_IMAGES = {"train": 7000, "validation": 1000, "test": 2000}


def benchmark_title(version: int) -> str:
    return f"rendered-people-v{version}"


def benchmark_series(version: int, split: str) -> str:
    return f"{benchmark_title(version)}-{split}"
