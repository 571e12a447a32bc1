"""The Django project: settings, routes, the worker and the `uthan` command."""
