"""Trees on bounded grids: how the edges are joined, and how a tree moves and recurs there."""
