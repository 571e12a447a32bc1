from collections.abc import Callable
from typing import Any

import click

from annotation.mending import actions
from annotation.mending.actions import Mended, find_item
from annotation.studies.creating import find_study
from mtbias.console import emit, json_option, warn

commands = click.Group()


@commands.group()
def item() -> None:
    """Mend an item. ID is your own id for it, or #NUMBER with Uthan's number."""


def _command(name: str) -> Callable[[Callable[..., Mended]], click.Command]:
    """A command that is given the `item` which SLUG and ID name."""

    def make(act: Callable[..., Mended]) -> click.Command:
        def run(slug: str, ident: str, as_json: bool, **options: Any) -> None:
            found = find_item(find_study(slug), ident)
            mended = actions.finish(found.study, act(found, **options))
            for warning in () if as_json else mended.warnings:
                warn(warning)
            emit(mended.as_json() | {"number": found.pk}, as_json=as_json, text=mended.summary)

        run.__click_params__ = getattr(act, "__click_params__", [])  # type: ignore[attr-defined]
        named = click.argument("slug")(click.argument("ident", metavar="ID")(json_option(run)))
        return item.command(name, help=act.__doc__)(named)

    return make


_text = click.option("--text", help="The new text.")
_context = click.option("--context", help="The new context.")
_ask_again = click.option("--ask-again", is_flag=True, help="Keep the answers so far, but no longer count them.")


@_command("edit")
@_text
@_context
@_ask_again
def edit(found: Any, text: str | None, context: str | None, ask_again: bool) -> Mended:
    """Change its words, and keep the old ones in its history."""
    if text is None and context is None:
        raise click.UsageError("Give the new words with --text or --context.")
    return actions.edit(changes=[(found, text, context)], ask_again=ask_again, by=None)


@_command("redact")
@_text
@_context
@click.option("--word", "words", multiple=True, help="Erase this word or phrase, in place of giving a new text.")
@_ask_again
def redact(found: Any, text: str | None, context: str | None, words: tuple[str, ...], ask_again: bool) -> Mended:
    """Change its words, and erase the old ones everywhere. It cannot be undone."""
    if bool(words) == (text is not None or context is not None):
        raise click.UsageError("Give either the new words with --text, or those to erase with --word.")
    changes = actions.replacing(found.study, [found.pk], words, actions.GAP) if words else [(found, text, context)]
    return actions.redact(study=found.study, changes=changes, ask_again=ask_again, by=None)


@_command("retire")
def retire(found: Any) -> Mended:
    """Take it out of packs, figures, exports and releases. Its answers are kept."""
    return actions.retire(study=found.study, item_ids=[found.pk], by=None)


@_command("restore")
def restore(found: Any) -> Mended:
    """Bring back a retired item."""
    return actions.restore(study=found.study, item_ids=[found.pk], by=None)


@_command("gold")
@click.option(
    "--value", required=True, help="An answer to the first question, or several with | between; empty for none."
)
@click.option("--explanation", help="Why. Annotators read it, if the study gives feedback.")
def gold(found: Any, value: str, explanation: str | None = None) -> Mended:
    """Set its known answer."""
    return actions.set_gold(study=found.study, item_ids=[found.pk], value=value, explanation=explanation, by=None)


@_command("ask-more")
@click.option("--people", type=int, default=1, show_default=True, help="0 goes back to the study's own goal.")
def ask_more(found: Any, people: int) -> Mended:
    """Ask more people about it."""
    return actions.ask_more(study=found.study, item_ids=[found.pk], people=people, by=None)
