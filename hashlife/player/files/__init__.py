"""Opening, saving, and the pattern picker."""
