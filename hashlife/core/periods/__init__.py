"""What all the phases of a periodic pattern show together."""
