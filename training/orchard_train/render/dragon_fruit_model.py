"""A dragon fruit in 3D: a body with a spiral of bracts and a flower scar, seen from any side."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from ..chance import Random, colour, noise, pick
from ..instance import Instance
from .canvas import blend, sprite_of

SIDE, RADIUS = 288, 60
GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))
AXIS = np.array([1.0, 0, 0])


@dataclass(frozen=True)
class Fruit:
    """A fruit ready to paste, with its labels in the sprite's pixels."""

    sprite: np.ndarray
    instance: Instance


@dataclass(frozen=True)
class _Body:
    """A surface of revolution about x, of radius 1, with its root at -length and its head at +length."""

    length: float
    taper: float

    def at(self, latitude: np.ndarray, longitude: np.ndarray) -> np.ndarray:
        latitude, longitude = np.broadcast_arrays(latitude, longitude)
        x = -np.cos(latitude)
        girth = np.sin(latitude) * (1 - self.taper * x)
        return np.stack([self.length * x, girth * np.cos(longitude), girth * np.sin(longitude)], -1)


@cache
def modelled_fruit(seed: int, ripe: bool = True) -> Fruit:
    rng = np.random.default_rng([3, seed])
    is_front = rng.random() < 0.22
    tilt = np.radians(rng.uniform(62, 90) if is_front else rng.triangular(-35, 8, 48))
    body = _Body(rng.uniform(0.98, 1.42), rng.uniform(-0.05, 0.2))
    pink = colour(rng, (-30, -8), (0.5, 0.88), (0.7, 1))
    red = colour(rng, (-10, 12), (0.55, 0.85), (0.65, 1))
    green = colour(rng, (58, 100), (0.45, 0.8), (0.5, 0.85))
    skin = pick(rng, [pink, red]) if ripe else green

    peel = body.at(np.linspace(0, 2.88, 25)[:, None], np.linspace(0, 2 * np.pi, 41))
    tips = pick(rng, [green, colour(rng, (30, 60), (0.4, 0.8), (0.6, 0.95)), skin * 0.85])
    meshes = [(peel, np.tile(skin, (24, 1)), 0.0), *_bracts(rng, body, skin, tips), _scar(rng, body, skin)]
    view = np.array([[np.cos(tilt), 0, -np.sin(tilt)], [0, 1, 0], [np.sin(tilt), 0, np.cos(tilt)]])
    sprite = _rasterise(rng, [(grid @ view.T, colours, lift) for grid, colours, lift in meshes])

    outline = (peel.reshape(-1, 3) @ view.T)[:, :2] * RADIUS
    box = np.array([outline.min(0), outline.max(0)])
    head = min(box[1, 0], body.length * np.cos(tilt) * RADIUS * 1.08) if tilt > 0 else box[1, 0]
    ends = np.array([[head, 0], [box[0, 0], 0]]) + SIDE / 2
    # Labelled boxes take in the bases of the bracts.
    box = box * 1.1 + SIDE / 2
    return Fruit(sprite, Instance("front", box) if is_front else Instance("side", box, ends, 2.04 * RADIUS))


# A grid of vertices [rows, columns, 3], a colour per row of quads, and how far ahead of its depth it lies.
_Mesh = tuple[np.ndarray, np.ndarray, float]


def _bracts(rng: Random, body: _Body, skin: np.ndarray, tips: np.ndarray) -> list[_Mesh]:
    count, reach, flare = int(rng.integers(16, 38)), rng.uniform(0.35, 0.85), rng.uniform(0.1, 0.95)
    greening, breadth = rng.uniform(0.15, 0.75), rng.uniform(0.26, 0.5)
    along, across = np.linspace(0, 1, 9)[:, None, None], np.linspace(-1, 1, 5)[None, :, None]
    meshes = []
    for number in range(count):
        rank = number / (count - 1)
        latitude = np.array(0.45 + 2.25 * rank + rng.normal(0, 0.04))
        longitude = np.array(number * GOLDEN_ANGLE + rng.normal(0, 0.12))
        base = body.at(latitude, longitude)
        outward = np.array([0, np.cos(longitude), np.sin(longitude)])
        sideways = np.cross(AXIS, outward)
        forward = body.at(latitude + 0.1, longitude) - base
        forward = forward / np.linalg.norm(forward) + AXIS * (0.2 + 1.6 * rank**3)
        forward /= np.linalg.norm(forward)
        length = reach * (0.55 + 0.85 * rank) * rng.uniform(0.75, 1.25)
        curl = outward * flare * rng.uniform(0.3, 1.6) + sideways * rng.normal(0, 0.12)
        width = breadth * (0.45 + 0.55 * np.sin(latitude)) * (1.02 - along) ** 0.95
        spine = base + length * (forward * along + curl * along**3 + outward * 0.2 * along)
        grid = spine + width * (across * sideways - 0.7 * across**2 * outward)
        colours = blend(skin * rng.uniform(0.95, 1.12), tips, (along[1:, 0, 0] - greening) * 2.5)
        meshes.append((grid, colours, 0.12))
    return meshes


def _scar(rng: Random, body: _Body, skin: np.ndarray) -> _Mesh:
    """The neck where the flower stood: a tan rim round a dark hollow."""
    radii = rng.uniform(0.2, 0.33) * np.array([1.4, 1.05, 0.95, 0.65, 0.5, 0])[:, None]
    heights = body.length + np.array([-0.1, 0.04, 0.08, 0.08, 0, 0])[:, None]
    turn = np.linspace(0, 2 * np.pi, 17)
    radii = radii * (1 + 0.08 * np.sin(rng.integers(2, 6) * turn))
    grid = np.stack(np.broadcast_arrays(heights, radii * np.cos(turn), radii * np.sin(turn)), -1)
    rim = colour(rng, (18, 42), (0.15, 0.6), (0.3, 0.95))
    return grid, np.array([skin, rim * 0.5, rim, rim * 0.3, rim * rng.uniform(0.05, 0.4)]), 0.05


def _rasterise(rng: Random, meshes: list[_Mesh]) -> np.ndarray:
    """Lights every quad, and paints them from far to near."""
    light = np.append(rng.normal(0, 0.7, 2), 1)
    light /= np.linalg.norm(light)
    ambient, gloss = rng.uniform(0.25, 0.7), rng.uniform(0, 0.45)
    quads, colours, depths = [], [], []
    for grid, row_colours, lift in meshes:
        corners = np.stack([grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]], 2).reshape(-1, 4, 3)
        normals = np.cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1])
        normals *= np.sign(normals[:, 2:]) / (np.linalg.norm(normals, axis=1, keepdims=True) + 1e-9)
        lit = np.clip(normals @ light, 0, 1)[:, None]
        shade = ambient + (1.05 - ambient) * lit
        colours.append(np.repeat(row_colours, grid.shape[1] - 1, 0) * shade + gloss * lit**12)
        quads.append(corners[..., :2])
        depths.append(corners[..., 2].mean(1) + lift)
    depth, paint = np.concatenate(depths), np.concatenate(colours)
    points = (np.concatenate(quads) * RADIUS + SIDE / 2).round().astype(np.int32)
    owner = np.repeat(np.arange(len(meshes)), [len(part) for part in depths])

    shown = np.full((SIDE, SIDE), -1, np.int32)
    for quad in np.argsort(depth).tolist():
        cv2.fillConvexPoly(shown, points[quad], quad)
    covered = (shown >= 0).astype(np.float32)
    # Each bract casts a soft shadow on the peel beside it, which is what shows the axis on a round fruit.
    raised = (owner[shown] > 0) * covered * (1 + owner[shown] % 3 / 2)
    crease = np.clip(cv2.GaussianBlur(raised.astype(np.float32), (0, 0), rng.uniform(1.5, 4)) - raised, 0, 1)
    texture = (
        1
        - rng.uniform(0.3, 1) * crease
        + 0.06 * noise(rng, shown.shape, 25)
        + 0.02 * noise(rng, shown.shape, 3)
    )
    sprite = sprite_of(paint[shown] * texture[..., None], covered)
    return cv2.GaussianBlur(sprite, (0, 0), rng.uniform(0.7, 1.3))
