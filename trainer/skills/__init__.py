"""What can be asked. No Django."""
