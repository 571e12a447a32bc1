"""Every form is drawn the same way."""

from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    form_template_name = "workspace/parts/form.html"
    field_template_name = "workspace/parts/field.html"
