"""The course as pages: lessons, their practice, filling in the chart, and the casino."""
