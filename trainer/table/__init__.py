"""Whole rounds from a shoe."""
