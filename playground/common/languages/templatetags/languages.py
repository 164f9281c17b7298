from django import template
from django.template.defaultfilters import stringfilter

from playground.common.languages.retelling import retold
from playground.common.languages.text import decimal

register = template.Library()
register.filter("retold", stringfilter(retold))
register.filter("decimal", decimal)
