"""The ways of turning answers into labels, named where NumPy need not be loaded."""

from django.utils.translation import gettext_lazy as _

from mtbias.errors import UserError

MAJORITY = "majority"
DAWID_SKENE = "dawid-skene"
METHODS = {MAJORITY: _("Majority"), DAWID_SKENE: _("Dawid-Skene")}


def check_method(method: str) -> None:
    if method not in METHODS:
        raise UserError('Labels come from {methods}, not "{method}".', methods=" or ".join(METHODS), method=method)
