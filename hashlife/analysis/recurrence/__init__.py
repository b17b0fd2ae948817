"""Telling that a pattern has recurred, and with what least period."""
