"""The ledger: rates, what each person is owed, and payments."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api.base import Shape, StudyView
from annotation.models.pay import Payment, Rate, Scope
from annotation.models.studies import Role
from annotation.pay import payments
from annotation.pay.ledger import ledger
from annotation.pay.rates import revise_rates


def _amount(**options: Any) -> serializers.DecimalField:
    return serializers.DecimalField(max_digits=None, decimal_places=2, **options)


class EarningSerializer(Shape):
    code = serializers.CharField()
    withdrawn = serializers.BooleanField()
    answers = serializers.IntegerField()
    recordings = serializers.IntegerField()
    currency = serializers.CharField()
    earned = _amount()
    paid = _amount()
    owed = _amount(help_text="Below zero if they were paid more than they earned.")


class RateSerializer(serializers.ModelSerializer[Rate]):
    class Meta:
        model = Rate
        fields = ("key", "scope", "since", "currency", "for_answer", "for_recording", "for_attending")


class NewRateSerializer(Shape):
    for_answer = serializers.CharField(help_text="An amount, such as 2.50.")
    for_recording = serializers.CharField(required=False)
    for_attending = serializers.CharField(required=False)
    currency = serializers.CharField(required=False)
    corrects = serializers.CharField(
        required=False, help_text="The key of a mistyped rate, or `earlier` for work from before any rate."
    )


class PaymentSerializer(serializers.ModelSerializer[Payment]):
    code = serializers.CharField(source="account.code")

    class Meta:
        model = Payment
        fields = ("key", "code", "amount", "at", "reversed_at")


class PayingSerializer(Shape):
    code = serializers.CharField()
    amount = serializers.CharField(required=False, help_text="All that they are owed, if left out.")
    paid_before = serializers.CharField(required=False, help_text="Their `paid` as you read it: makes a retry safe.")


class ReversingSerializer(Shape):
    key = serializers.CharField()
    code = serializers.CharField(default="", help_text="Only this person's part of a payday.")


class ReversedSerializer(Shape):
    reversed = serializers.IntegerField()


class Earnings(StudyView):
    reading = Role.RESEARCHER

    @extend_schema(operation_id="list_earnings", responses=EarningSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """What each person has earned, was paid and is owed, by pseudonym, on one page."""
        results = EarningSerializer(ledger(self.study), many=True).data
        return Response({"next": None, "previous": None, "results": results})


class RatesOfPay(StudyView):
    reading = Role.RESEARCHER

    @extend_schema(operation_id="list_rates", responses=RateSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Every rate that the study has had."""
        return self.page_of(self.study.rates.all(), RateSerializer)

    @extend_schema(operation_id="set_rate", request=NewRateSerializer, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        """Set the rate from now on, or put an earlier one right."""
        given = self.read(NewRateSerializer)
        key = given.pop("corrects", "")
        revise_rates(study=self.study, changes=given, corrects=key, earlier=key == Scope.EARLIER, by=self.user)
        return Response(status=204)


class Payments(StudyView):
    reading = Role.RESEARCHER

    @extend_schema(operation_id="list_payments", responses=PaymentSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Payments that were marked, reversed ones too."""
        return self.page_of(payments.payments_of(self.study), PaymentSerializer)

    @extend_schema(operation_id="mark_payment", request=PayingSerializer, responses={201: PaymentSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Note that someone was paid. Uthan moves no money."""
        marked = payments.pay_person(study=self.study, by=self.user, **self.read(PayingSerializer))
        return Response(PaymentSerializer(payments.payments_of(self.study).get(key=marked.key)).data, status=201)


class Reverse(StudyView):
    @extend_schema(operation_id="reverse_payment", request=ReversingSerializer, responses=ReversedSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Take back a payment, or a payday, that was marked by mistake."""
        count = payments.reverse_payment(study=self.study, by=self.user, **self.read(ReversingSerializer))
        return Response({"reversed": count})
