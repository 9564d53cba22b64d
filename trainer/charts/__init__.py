"""The rules form, the chart, the calculator and the guide."""
