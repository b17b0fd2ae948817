"""The commands for the tools that engineers build with, one to a module."""
