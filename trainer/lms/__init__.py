"""Upcard as an LTI 1.3 Advantage tool: launches, deep links, grades and rosters."""
