"""Agreement, aggregation and intervals. Nothing is imported here, so `intervals` stays free of NumPy."""
