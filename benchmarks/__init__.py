"""Speed and teaching measurements. Run one as `python -m benchmarks.NAME`."""
