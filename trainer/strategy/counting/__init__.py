"""Counting cards: the system, the index plays for any rules, and what a counter can expect."""
