from importlib import import_module

from django.apps import AppConfig


class FieldworkConfig(AppConfig):
    name = "fieldstudy.fieldwork"

    def ready(self) -> None:
        from annotation.exchange.sheets.lookup import ANNOTATOR_FINDERS
        from fieldstudy.fieldwork.codes import card_holder

        # Importing them registers their record kinds, jobs and withdrawal step.
        for module in ("records", "tasks", "withdrawal"):
            import_module(f"{self.name}.{module}")
        ANNOTATOR_FINDERS.append(card_holder)
