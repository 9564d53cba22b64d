"""The dealer's skills."""

SUBJECT = "The dealer’s desk"
