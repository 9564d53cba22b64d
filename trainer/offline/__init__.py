"""Playing with no signal: packs of hands, their answers, and installing to a home screen."""
