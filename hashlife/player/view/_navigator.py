"""How the camera moves: smooth zooming that finds live cells, and fitting."""

import math
import time
from fractions import Fraction

import attrs

from hashlife._support.rect import Rect
from hashlife.engine import store_of
from hashlife.pattern import Pattern
from hashlife.player.view._camera import CLOSE_UP_SCALE_LOG2, Camera, Pixel, Point, rescaled
from hashlife.player.view._extent import extent
from hashlife.player.view._zoom_goal import ZoomGoal
from hashlife.player.view._zoom_target import zoom_target

Velocity = tuple[Fraction, Fraction]
"""Cells a generation, to the right and down."""

_TARGET_PIXELS = 32
_RESTING_PIXELS = 6
_GLIDE_HALF_LIFE_SECONDS = 0.03
_STREAK_SECONDS = 0.35
_NUDGES_PER_VIEW = 12
_HALF = Fraction(1, 2)


class Navigator:
    """The camera, and how it is moving. Moving it by hand turns `keeps_fitting` off."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self.keeps_fitting: bool = True
        self.velocity: Velocity | None = None
        """Of the spaceship being followed. Panning and zooming do not end that."""
        self._generation = 0  # that the camera was last carried to
        self._goal = ZoomGoal(camera.scale_log2)
        self._glided_at = 0.0
        # A zoom keeps its anchor while the pointer rests, so zooming out and in again ends where it began.
        self._anchor: Point | None = None
        self._anchor_pixel: Pixel = (0, 0)
        # The view that the anchor was picked in, if a pixel there was many cells. Zooming in needs a target.
        self._distant_camera: Camera | None = None
        self._streak_octaves = 0.0
        self._zoomed_at = -math.inf

    @property
    def is_gliding(self) -> bool:
        return self.camera.scale_log2 != self._goal.scale_log2

    def place(self, camera: Camera, *, keep_fitting: bool = False) -> None:
        self.camera = camera
        self.keeps_fitting = keep_fitting
        self._goal = ZoomGoal(camera.scale_log2)
        self._anchor = None

    def pan(self, right: float, down: float) -> None:
        self.finish_glide()
        self.place(self.camera.panned(right, down))

    def nudge(self, right: int, down: int) -> None:
        pixels = max(1, min(self.camera.width, self.camera.height) // _NUDGES_PER_VIEW)
        self.pan(right * pixels, down * pixels)

    def resize(self, pattern: Pattern, width: int, height: int) -> None:
        self.camera = attrs.evolve(self.camera, width=width, height=height)
        if self.keeps_fitting:
            self.fit(pattern)

    def go_to_origin(self) -> None:
        self.finish_glide()
        self.place(attrs.evolve(self.camera, x=0, y=0))

    def fit(self, pattern: Pattern) -> None:
        self.place(self._fitted(pattern), keep_fitting=self.keeps_fitting)

    def fit_rect(self, rect: Rect) -> None:
        """Show all of `rect`, and stay there."""
        self.velocity = None
        self.place(self.camera.fitted(rect, sharp=True))

    def start_fitting(self, pattern: Pattern) -> None:
        self.velocity = None
        self.place(self._fitted(pattern), keep_fitting=True)

    def toggle_fitting(self, pattern: Pattern) -> None:
        self.keeps_fitting = not self.keeps_fitting
        if self.keeps_fitting:
            self.start_fitting(pattern)

    def start_following(self, velocity: Velocity, box: Rect, generation: int) -> None:
        """Centre on a spaceship that is in `box` at `generation`. `keep_up` then keeps it there."""
        self.finish_glide()
        x, y = box.x + Fraction(box.width, 2), box.y + Fraction(box.height, 2)
        self.place(attrs.evolve(self.camera, x=x, y=y))
        self.velocity, self._generation = velocity, generation

    def keep_up(self, pattern: Pattern) -> None:
        """Move with the spaceship being followed, or else fit again if need be."""
        if self.velocity:
            right, down = (part * (pattern.generation - self._generation) for part in self.velocity)
            self._generation = pattern.generation
            self.camera = attrs.evolve(self.camera, x=self.camera.x + right, y=self.camera.y + down)
            self._anchor = self._anchor and (self._anchor[0] + right, self._anchor[1] + down)
            self._distant_camera = self._distant_camera and self.camera
        else:
            self._refit(pattern)

    def _refit(self, pattern: Pattern) -> None:
        """Fit a pattern that has left the view or shrunk. Fitting every generation would shake the view."""
        box = extent(pattern)
        if not self.keeps_fitting or box is None:
            return
        left, top = self.camera.pixel_of((box.x, box.y))
        right, bottom = self.camera.pixel_of((box.x + box.width, box.y + box.height))
        is_inside = left >= 0 and top >= 0 and right <= self.camera.width and bottom <= self.camera.height
        if not is_inside or self.camera.fitted(box).scale_log2 < self.camera.scale_log2 - 1:
            self.fit(pattern)

    def close_up(self, pattern: Pattern, pixel: Pixel | None) -> bool:
        """Whether a live cell is in view. If so, the one nearest `pixel` is shown, cell by cell."""
        cell = zoom_target(pattern, self.camera, pixel or self.middle, self._whole_view_pixels)
        if cell is None:
            return False
        camera = attrs.evolve(self.camera, x=cell[0], y=cell[1], scale_log2=CLOSE_UP_SCALE_LOG2)
        # The cell is usually at the edge of an object, so centre on all that surrounds it.
        raster = camera.capture(pattern)
        rows, columns = raster.values.nonzero()
        x = raster.x + Fraction(int(columns.min() + columns.max()) + 1, 2)
        y = raster.y + Fraction(int(rows.min() + rows.max()) + 1, 2)
        self.place(attrs.evolve(camera, x=x, y=y))
        return True

    def zoom(self, pattern: Pattern, octaves: float, pixel: Pixel | None, *, sharp: bool = False) -> None:
        """Start a glide towards `pixel`, or towards the middle. With `sharp`, it ends on a sharp scale."""
        reach_pixels = _TARGET_PIXELS if pixel else self._whole_view_pixels
        pixel = pixel or self.middle
        if self._anchor is None or math.dist(pixel, self._anchor_pixel) > _RESTING_PIXELS:
            self._anchor, self._anchor_pixel = self.camera.point_at(pixel), pixel
            self._distant_camera = self.camera if self.camera.scale_log2 > 0 else None
        if not self.is_gliding:
            self._glided_at = time.monotonic()
        move = self._goal.move_sharply if sharp else self._goal.move
        move(self._accelerated(pattern, octaves))
        self.keeps_fitting = False
        if self._distant_camera and store_of(pattern.engine).is_collecting:
            # Finding a target reads the tree, so it is left to a later turn of the wheel.
            self._distant_camera = self.camera if self.camera.scale_log2 > 0 else None
        elif self._distant_camera and self._goal.scale_log2 < self._distant_camera.scale_log2:
            if cell := zoom_target(pattern, self._distant_camera, self._anchor_pixel, reach_pixels):
                self._anchor = cell[0] + _HALF, cell[1] + _HALF
            self._distant_camera = None

    def zoom_to(self, scale_log2: float) -> None:
        """Take this scale at once, and keep the middle of the view."""
        self.finish_glide()
        self.place(attrs.evolve(self.camera, scale_log2=scale_log2))

    def glide(self) -> None:
        """Move the scale towards its goal by as much as the time since the last call allows."""
        if not self.is_gliding:
            return
        now = time.monotonic()
        share_left = 0.5 ** ((now - self._glided_at) / _GLIDE_HALF_LIFE_SECONDS)
        self._glided_at = now
        octaves_left = (self.camera.scale_log2 - self._goal.scale_log2) * share_left
        self._set_scale(self._goal.scale_log2 + (octaves_left if abs(octaves_left) > 0.01 else 0))

    def finish_glide(self) -> None:
        self._set_scale(self._goal.scale_log2)

    def _set_scale(self, scale_log2: float) -> None:
        if scale_log2 != self.camera.scale_log2:
            self.camera = rescaled(self.camera, scale_log2, self._anchor)

    def _accelerated(self, pattern: Pattern, octaves: float) -> float:
        """The octaves to zoom by.

        A zoom that is kept up gathers speed, and slows again near single cells or the whole pattern.
        """
        now = time.monotonic()
        if now - self._zoomed_at > _STREAK_SECONDS or self._streak_octaves * octaves < 0:
            self._streak_octaves = 0
        end_log2 = 0 if octaves > 0 else self._fitted(pattern).scale_log2
        octaves_to_end = (self._goal.scale_log2 - end_log2) * math.copysign(1, octaves)
        gain = 2 ** min(abs(self._streak_octaves) - 1.5, 20)
        brake = octaves_to_end * min(abs(octaves), 1) / 2
        self._streak_octaves += octaves
        self._zoomed_at = now
        return math.copysign(max(abs(octaves), min(abs(octaves) * gain, brake)), octaves)

    def _fitted(self, pattern: Pattern) -> Camera:
        return self.camera.fitted(extent(pattern) or Rect(0, 0, 0, 0), sharp=True)

    @property
    def middle(self) -> Pixel:
        return self.camera.width // 2, self.camera.height // 2

    @property
    def _whole_view_pixels(self) -> int:
        return max(self.camera.width, self.camera.height)
