"""Homework for a probability class."""

SUBJECT = "Expected value"
