"""The game: cards, hands, rules and whole rounds. No Django."""
