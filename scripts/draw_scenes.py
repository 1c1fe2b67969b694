"""Draw docs/images/scenes.png from the benchmark's test split.

python scripts/draw_scenes.py
"""

from pathlib import Path

from PIL import Image

from ivqa.data.benchmark import benchmark_scene
from ivqa.scenes.drawing import overlay
from ivqa.scenes.images import open_upright

OUT = Path(__file__).parents[1] / "docs" / "images" / "scenes.png"
WIDTH, GAP = 1200, 4
# Each row's images. A negative index stands for that image with its masks.
ROWS = [[1048, 1396, 1458, 888], [1247, 1147, 1284, 1140, -1140]]


def row_of(indices: list[int]) -> Image.Image:
    """The pictures side by side, at the one height at which they fill the width."""
    scenes = {index: benchmark_scene("test", abs(index)) for index in indices}
    pictures = [open_upright(scene.image) if index >= 0 else overlay(scene, 512) for index, scene in scenes.items()]
    height = round((WIDTH - GAP * (len(pictures) - 1)) / sum(picture.width / picture.height for picture in pictures))
    row, left = Image.new("RGB", (WIDTH, height), "white"), 0
    for picture in pictures:
        width = round(height * picture.width / picture.height)
        row.paste(picture.resize((width, height), Image.Resampling.LANCZOS), (left, 0))
        left += width + GAP
    return row


def main() -> None:
    rows = [row_of(indices) for indices in ROWS]
    sheet, top = Image.new("RGB", (WIDTH, sum(row.height + GAP for row in rows) - GAP), "white"), 0
    for row in rows:
        sheet.paste(row, (0, top))
        top += row.height + GAP
    sheet.save(OUT, optimize=True)


if __name__ == "__main__":
    main()
