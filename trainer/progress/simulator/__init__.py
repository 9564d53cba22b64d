"""The simulator: what many rounds do to a bankroll."""
