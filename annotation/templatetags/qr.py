from django import template

from annotation.web.qr import qr_image

register = template.Library()
register.filter("qr", qr_image)
