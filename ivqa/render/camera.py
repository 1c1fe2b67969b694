"""A pinhole camera, and the window of its view that becomes the picture."""

from dataclasses import dataclass

import numpy as np

from ivqa.render.geometry import RIGHT, UP, Array, rotation, unit


@dataclass(frozen=True)
class Camera:
    """`centre` and `extent` are the window's middle and its width and height, one metre in front of the eye."""

    eye: Array
    axes: Array  # rows: the picture's right, its up, and ahead
    centre: Array
    extent: Array

    @staticmethod
    def looking(eye: Array, target: Array, roll_degrees: float) -> "Camera":
        ahead = unit(target - eye)
        right = rotation(ahead, roll_degrees) @ unit(np.cross(ahead, UP))
        return Camera(eye, np.stack([right, np.cross(right, ahead), ahead]), np.zeros(2), np.ones(2))

    def project(self, points: Array) -> Array:
        seen = (points - self.eye) @ self.axes.T
        return seen[..., :2] / seen[..., 2:]

    def frames(self, points: Array, margin: float = 0.0) -> Array:
        """Whether each point is inside the window by `margin`, a share of its sides."""
        return (np.abs(self.project(points) - self.centre) < (0.5 - margin) * self.extent).all(axis=-1)

    def image_size(self, longest_side: int) -> tuple[int, int]:
        width, height = np.round(longest_side * self.extent / self.extent.max()).astype(int).tolist()
        return width, height

    def pixels_per_metre(self, point: Array, longest_side: int) -> float:
        return float(longest_side / self.extent.max() / ((point - self.eye) @ self.axes[2]))

    def directions(self, across: Array, down: Array) -> Array:
        """Rays through places given as shares of the picture's width and height."""
        right, up, ahead = self.axes.astype(np.float32)
        x = (self.centre[0] + (across - 0.5) * self.extent[0]).astype(np.float32)
        y = (self.centre[1] - (down - 0.5) * self.extent[1]).astype(np.float32)
        return unit(x[..., None] * right + (y[..., None] * up + ahead)).reshape(-1, 3)

    def pixel_directions(self, width: int, height: int) -> Array:
        return self.directions((np.arange(width)[None] + 0.5) / width, (np.arange(height)[:, None] + 0.5) / height)

    def span_at(self, depth: float) -> tuple[float, float]:
        """How far to the left and right the view reaches on the line `depth` metres behind the origin."""
        corners = self.directions(np.array([0, 0, 1, 1]), np.array([0, 1, 0, 1]))
        reached = (self.eye + corners * (depth - self.eye[1]) / corners[:, 1:2]) @ RIGHT
        return float(reached.min()), float(reached.max())
