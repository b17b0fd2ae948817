"""Every OpenGL call: textures, and the shaders for the cells, the grid and all that is drawn over them."""
