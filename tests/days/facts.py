"""What really happened in a day, as the people in it would tell it. Nothing here asks the product."""

import re
from dataclasses import dataclass, field

# Each sentence and each recording is unique, so that it can be found wherever it ends up.
TOKEN = re.compile(r"(?:words|voice)-\d+-")


@dataclass(eq=False)
class Human:
    uid: str
    home: object
    """The phone that they joined on."""
    card: str = ""
    code: str = ""
    numbers: dict = field(default_factory=dict)
    """Their number on each phone that they have used."""
    publishes: bool | None = None
    refuses_recording: bool = False
    ever_refused: bool = False
    left: bool = False
    erased: bool = False
    """The server has had word of their leaving, and of all that was theirs."""


@dataclass(eq=False)
class Gift:
    """One person's answer to one item, with whatever it said before an undo."""

    human: Human
    phone: object
    item: int
    values: dict = field(default_factory=dict)
    """By question: a choice, or the tokens of what was written and spoken."""
    open: bool = True
    skipped: bool = False
    tokens: set = field(default_factory=set)
    filed_under: list = field(default_factory=list)
    """Those whose it was taken to be, before it was moved."""
    excused: bool = False
    """It was nowhere but on the server when an older backup took the server's place."""

    @property
    def stands(self):
        return bool(self.values) and not self.skipped and not self.human.left

    @property
    def uids(self):
        return {human.uid for human in (self.human, *self.filed_under)}

    @property
    def voice(self):
        return next((token for token in self.values.get("own", ()) if token.startswith("voice")), None)

    def is_in(self, values):
        """Whether stored values say what was given. A recording is looked for by itself."""
        return gist(values) == {
            name: tuple("voice" if token == self.voice else token for token in value) if name == "own" else value
            for name, value in self.values.items()
        }


def gist(values):
    own = values.get("own")
    if own is None:
        return values
    said = (own,) if isinstance(own, str) else (*filter(None, [own["text"]]), "voice")
    return values | {"own": said}
