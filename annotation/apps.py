from django.apps import AppConfig

from annotation.features import modules


class AnnotationConfig(AppConfig):
    name = "annotation"

    def ready(self) -> None:
        # Importing them registers their jobs, timers and withdrawal steps.
        modules("tasks")
