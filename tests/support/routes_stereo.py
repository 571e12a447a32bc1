from tests.support.routes import RESEARCHERS

ROUTES = {"/s/{study}/ranking/model/": (RESEARCHERS, RESEARCHERS)}
