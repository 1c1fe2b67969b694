"""Eight questions an image, worded like the benchmark's, on pictures that need no data set."""

import numpy as np
from PIL import Image

from ivqa.models.protocol import Prompt, Request

NUMBER = "\nAnswer with a number."
OPTION = "\nAnswer with the option's words or its letter."
BOXES = "\nGive each as [x1, y1, x2, y2], from 0 to 1000 across and down the image, or say none."
SENTENCES = "\nAnswer in at most three sentences."

SHORT = [
    "How many worn prostheses are visible?" + NUMBER,
    "What is the person doing?\nA. cooking\nB. running\nC. playing table tennis\nD. reading" + OPTION,
    "Which limb difference is visible?\nA. left forearm\nB. right thigh\nC. left calf\nD. none" + OPTION,
    "Which kind of product is being used?\nA. for mobility\nB. for sport\nC. for communication\nD. none" + OPTION,
    "Leaving out prosthetic ones, count the visible hands." + NUMBER,
    "How many wheelchairs are in the image?" + NUMBER,
    "What kind of prosthesis is worn?\nA. cosmetic\nB. functional\nC. articulated" + OPTION,
    "Count the people who can be seen." + NUMBER,
]
LONG = [
    "Where are the bare residual limbs?" + BOXES,
    "Locate every prosthesis that is being worn." + BOXES,
    "Describe this person's limbs, assistive devices and action." + SENTENCES,
    "How can this person carry a bag upstairs, with the limbs and devices seen?" + SENTENCES,
]
# Each question with its token budget.
WORKLOADS = {
    "short": [(text, 8) for text in SHORT],
    "mixed": [*((text, 8) for text in SHORT[:4]), *zip(LONG, [24, 24, 64, 64], strict=True)],
}


def requests(workload: str, images: int, image_size: int) -> list[Request]:
    """The pictures are smooth noise. What a picture shows does not change the cost of a token."""
    made = []
    for seed in range(images):
        pixels = np.random.default_rng(seed).integers(256, size=(6, 8, 3), dtype=np.uint8)
        image = Image.fromarray(pixels).resize((image_size, image_size * 3 // 4))
        made.append(Request(image, [Prompt(f"{seed}.{n}", *asked) for n, asked in enumerate(WORKLOADS[workload])]))
    return made
