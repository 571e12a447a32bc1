from tests.support.editor import editor, editor_of  # noqa: F401
