"""Running a site: the server, its environment, backups, health and limits."""
