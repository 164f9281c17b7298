from django import template
from django.template.defaultfilters import stringfilter

from playground.common.languages.numbers import decimal
from playground.common.languages.retelling import retold

register = template.Library()
register.filter("retold", stringfilter(retold))
register.filter("decimal", decimal)
