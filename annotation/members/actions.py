"""The audit log's actions, in words."""

from django.utils.translation import gettext_lazy as _

ACTIONS = {
    "account.changed": _("Changed an account"),
    "account.created": _("Let in a new account"),
    "account.password_changed": _("Changed their password"),
    "account.reset_link_made": _("Made a link to set a password"),
    "invitation.made": _("Invited a colleague"),
    "invitation.revoked": _("Revoked an invitation"),
    "job.cancelled": _("Cancelled a job"),
    "job.retried": _("Tried a job again"),
    "member.removed": _("Removed a member"),
    "member.role_set": _("Gave a role"),
    "questionnaire.published": _("Published a version of the design"),
    "study.changed": _("Changed the settings"),
    "study.created": _("Made the study"),
    "study.status_changed": _("Changed the status"),
}


def describe(action: str) -> str:
    return str(ACTIONS.get(action) or action.replace(".", " ").replace("_", " ").capitalize())
