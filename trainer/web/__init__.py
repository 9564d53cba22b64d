"""What every page shares: htmx glue, template tags, error pages and the server."""
