from django import template
from django.template.defaultfilters import stringfilter

from playground.languages.numbers import decimal
from playground.languages.retelling import retold

register = template.Library()
register.filter("retold", stringfilter(retold))
register.filter("decimal", decimal)
