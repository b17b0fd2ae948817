"""Which part of the plane is shown: the camera, panning, zooming, fitting and following."""
