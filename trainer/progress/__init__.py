"""What a user's answers add up to. Figures come from the tallies, never by counting decisions."""
