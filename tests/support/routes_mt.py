from annotation.studies.creating import create_study
from tests.support.routes import READERS, RESEARCHERS

ROUTES = {
    "/s/{mt}/translations/audit/": (RESEARCHERS, RESEARCHERS),
    "/s/{audit_check}/audit-sentences/": (READERS, RESEARCHERS),
}


def names(workspace_names, admin):
    return {"audit_check": create_study(slug="audit-check", template="mt-audit-check").slug}
