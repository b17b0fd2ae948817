"""Where squares are kept: the arena, its index, memos, the memory cap, collection and the locks."""
