"""The report as one HTML file, and the charts and marked segments that the workspace shows too."""
