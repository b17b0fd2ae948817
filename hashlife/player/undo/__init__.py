"""Undo and redo, of edits and of moves through generations alike."""
