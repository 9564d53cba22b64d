"""The exact engine: odds, chart, house edge, grading and advice. No Django."""
