"""Opening, saving, the pattern picker, and recovery of unsaved edits."""
