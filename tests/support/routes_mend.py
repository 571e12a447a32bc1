from tests.support.routes import NOBODY, READERS

ROUTES = {"/s/{severity}/scores/": (READERS, NOBODY)}
