"""Amounts, and the warnings that other features' pages give of money owed."""

from django import template

from annotation.design.phrases import local_digits
from annotation.pay.ledger import owed_in_all, owed_to
from annotation.pay.money import money

register = template.Library()
register.filter("in_digits", local_digits)
register.filter(money)
register.filter(owed_to)
register.filter(owed_in_all)
