"""The colours of a picture."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs

from hashlife.picture._raster import FAINTEST_SHADE, Raster

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Color = tuple[int, int, int]


@attrs.frozen(kw_only=True)
class Theme:
    """Colours as (red, green, blue), each from 0 to 255. The defaults are the dark theme."""

    background: Color = (13, 17, 26)
    cell: Color = (226, 246, 255)
    sparse: Color = (56, 178, 240)
    """A block with next to nothing in it. Denser blocks shade from this to `cell`."""
    grid: Color = (29, 36, 51)
    panel: Color = (24, 30, 44)
    text: Color = (226, 232, 242)
    muted: Color = (136, 149, 173)
    accent: Color = (94, 200, 255)
    warning: Color = (255, 190, 100)

    def palette(self, raster: Raster) -> NDArray[np.uint8]:
        """256 colours, such that `theme.palette(raster)[raster.values]` is an RGB image."""
        import numpy as np

        if raster.scale_log2 == 0:
            return np.array([self.background] + [self.cell] * 255, np.uint8)
        channels = zip(self.background, self.sparse, self.cell, strict=True)
        ramps = [np.interp(range(256), (0, FAINTEST_SHADE, 255), channel) for channel in channels]
        return np.stack(ramps, axis=1).round().astype(np.uint8)
