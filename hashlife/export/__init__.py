"""A pattern written out: as a picture, an animation or a period map, or in another format."""
