"""Questions about patterns: identify, census, find, series, render and search, which `hashlife` exports."""
