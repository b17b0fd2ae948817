"""Questions about patterns: identify, census, find and series, which `hashlife` exports."""
