"""ODK Collect and KoboToolbox: a pack goes out as an XLSForm, and their exports come back as answers."""
