"""Unsaved edits: writing them to recovery files as they are made, and offering to restore them."""
