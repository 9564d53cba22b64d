"""Drills, exams and the log of decisions."""
