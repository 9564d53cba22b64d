"""The counter's skills."""

SUBJECT = "Counting"
