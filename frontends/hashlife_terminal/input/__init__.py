"""What a terminal sends: keys, pasted text and reports of the mouse."""
