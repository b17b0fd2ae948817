"""The work behind those methods of `Pattern` that need more than one call of the core. It takes trees."""
