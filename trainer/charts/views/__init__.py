"""The rules form, the chart, the comparison, the calculator and the guide."""
