from importlib import import_module

from django.apps import AppConfig


class FieldworkConfig(AppConfig):
    name = "fieldstudy.fieldwork"

    def ready(self) -> None:
        from annotation.cards import CARD_READERS
        from annotation.pay.sessions import FIELD
        from fieldstudy.fieldwork.earnings import FieldSessions
        from fieldstudy.fieldwork.typed_codes import PrintedCards

        # Importing them registers their record kinds, jobs and withdrawal step.
        for module in ("attendance", "bundles.strangers", "records", "reporting", "review", "tasks", "withdrawal"):
            import_module(f"{self.name}.{module}")
        CARD_READERS.append(PrintedCards)
        FIELD.sessions = FieldSessions()
