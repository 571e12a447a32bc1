"""Building a test set as MT-GenEval was built: a chain of four studies, each taking up the last one's results."""
