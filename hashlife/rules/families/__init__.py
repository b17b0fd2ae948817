"""The families of rules, one to a module."""
