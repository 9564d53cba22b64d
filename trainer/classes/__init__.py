"""Classes, rosters, assignments and the gradebook."""
