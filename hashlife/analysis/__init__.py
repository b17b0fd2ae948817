"""Questions about patterns. Each folder answers one, or serves several, as the modules beside them do."""
