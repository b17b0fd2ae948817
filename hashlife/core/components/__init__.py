"""The components of a tree: its largest sets of cells that steps of a given distance connect."""
