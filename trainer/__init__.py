"""Upcard, a blackjack basic-strategy trainer."""
