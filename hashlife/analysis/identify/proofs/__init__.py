"""Proofs of what a pattern does for ever, given a guess at its period."""
