"""The counting course, the countdown, the chart with its indices, and the figures."""
