from collections.abc import Collection
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from annotation.pay.money import read_amount
from annotation.pay.rates import Rates
from annotation.web.translating import in_words
from mtbias.errors import UserError


class AmountField(forms.Field):
    """Not a number box, since a browser would refuse Bengali digits in one."""

    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off", "size": 8})

    def to_python(self, value: Any) -> Decimal | None:
        try:
            return None if value is None else read_amount(value)
        except UserError as error:
            raise forms.ValidationError(in_words(error)) from None


class RatesForm(forms.Form):
    """A field that is not sent keeps what it has in `rates`."""

    currency = forms.CharField(label=_("Currency"), max_length=12, required=False, widget=forms.TextInput({"size": 4}))
    for_attending = AmountField(label=_("For attending"), required=False)
    for_answer = AmountField(label=_("For each answer"), required=False)
    for_recording = AmountField(label=_("For each recording"), required=False)

    def __init__(self, data: Any, rates: Rates, *, without: Collection[str] = (), **options: Any) -> None:
        super().__init__(data, initial=rates.stored(), **options)
        self.rates = rates
        for name in without:
            del self.fields[name]

    def clean(self) -> None:
        try:
            self.rates = self.rates.but(**self.cleaned_data | {"currency": self.cleaned_data.get("currency") or None})
        except UserError as error:
            raise forms.ValidationError(in_words(error)) from None
