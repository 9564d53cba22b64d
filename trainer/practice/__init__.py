"""Drills, exams, decisions, review and progress."""
