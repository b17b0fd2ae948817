"""The tools that engineers build with, such as rewind, envelope and substitute, which `hashlife` exports."""
