"""The pages that an LMS opens, and a teacher's page for a linked class."""
