"""The four sources' experiments. Each module's `run(options)` writes a report with the published figures."""
