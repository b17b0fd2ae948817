"""The tools that engineers build with, such as rewind and substitute, which `hashlife` exports."""
