"""The forms of classes, assignments and roster imports."""
