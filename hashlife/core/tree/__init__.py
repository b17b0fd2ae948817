"""`Tree`, the folds that walk one, and the operations that make one tree from others."""
