"""What to ask next: situations, focus, dealing and the schedule. No Django."""
