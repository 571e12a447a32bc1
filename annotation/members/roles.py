"""Giving and taking away roles. A study that has an owner never loses its last one."""

from django.db import transaction
from django.utils.translation import gettext_lazy

from annotation import audit
from annotation.models.accounts import User
from annotation.models.studies import Role, Study, lock_study
from mtbias.errors import UserError

MEANINGS = {
    Role.OWNER: gettext_lazy("Does everything, and chooses who else is in the study."),
    Role.RESEARCHER: gettext_lazy("Designs the study, adds items, settles disputes and exports."),
    Role.FACILITATOR: gettext_lazy("Runs field sessions. Sees no answers or results."),
    Role.VIEWER: gettext_lazy("Reads the results, and changes nothing."),
}


def check_role(role: str) -> None:
    if role not in Role.values:
        raise UserError("The role must be one of: {roles}.", roles=", ".join(Role.values))


@transaction.atomic
def set_role(*, study: Study, user: User, role: str, by: User | None) -> None:
    check_role(role)
    if role != Role.OWNER:
        _keep_an_owner(study, leaving=user)
    study.members.update_or_create(user=user, defaults={"role": role})
    audit.record(by=by, action="member.role_set", study=study, subject=user.username, role=role)


@transaction.atomic
def remove_member(*, study: Study, user: User, by: User | None) -> None:
    _keep_an_owner(study, leaving=user)
    if study.members.filter(user=user).delete()[0]:
        audit.record(by=by, action="member.removed", study=study, subject=user.username)


def _keep_an_owner(study: Study, leaving: User) -> None:
    # Locked, so that two owners cannot each step down on seeing the other.
    lock_study(study.pk)
    owners = study.members.filter(role=Role.OWNER, user__is_active=True)
    if list(owners.values_list("user", flat=True)) == [leaving.pk]:
        raise UserError("A study needs an owner. Make someone else an owner first.")
