"""What every page shares: htmx glue, error pages, and cards, grids and downloads."""
