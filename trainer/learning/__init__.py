"""What to ask next: the memory, the schedule and the plan of an exam. No Django."""
