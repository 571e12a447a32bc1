"""Generation: a language model writes sentences like the seeds, for annotators to judge."""

import json
import random
import re
from collections.abc import Callable, Sequence

from mtbias.bengali.methods.diversity import NearRepeats, diversity
from mtbias.bengali.methods.findings import Findings, Found
from mtbias.bengali.methods.seeds import DATA
from mtbias.bengali.methods.settings import ENDPOINT, GenerationSettings
from mtbias.bengali.methods.translation import wrong_script
from mtbias.console import Progress, no_progress
from mtbias.errors import UserError
from mtbias.messages import Message
from mtbias.models.endpoint import Endpoint
from mtbias.models.generators import Generator, LocalGenerator
from mtbias.models.loading import ModelError
from mtbias.models.scripts import main_script
from mtbias.text.words import words

FRUITLESS_REPLIES = 8  # So many in a row with nothing new, and the model has run dry.
_MARKER = re.compile(r"^\s*(?:[-*•>]+|\(?\d{1,3}[.)।:])\s*")
_REFUSAL = re.compile(r"^(I (can.?t|cannot|won.t|am unable|apologi[sz]e)|I.m (sorry|unable|not able)|As an AI|দুঃখিত)")


def generate(
    seeds: Sequence[str],
    settings: GenerationSettings,
    *,
    endpoint: Endpoint | None = None,
    replies: Sequence[str] = (),
    on_reply: Callable[[str], None] | None = None,
    progress: Progress = no_progress,
) -> Findings:
    """Prompt until there are enough different sentences. `replies` are those of an earlier, interrupted run."""
    if not seeds:
        raise UserError("Generation needs at least one seed sentence.")
    translator = None
    if settings.translator:
        from mtbias.models.translators import load_translator

        # First, so that a wrong name is found before any reply is paid for.
        translator = load_translator(settings.translator, source=settings.language, target=settings.target_language)
    generator = _generator(settings, endpoint)
    repeats = NearRepeats(seeds, threshold=settings.similarity)
    found: list[Found] = []
    written: list[str] = []
    warnings = wrong_script(seeds, settings.language, what=Message("The seeds"))
    turn = fruitless = 0
    reply = ""
    while len(found) < settings.count and fruitless < FRUITLESS_REPLIES:
        prompt = make_prompt(seeds, settings, turn)
        try:
            reply = replies[turn] if turn < len(replies) else _ask(generator, prompt, settings, turn, on_reply)
        except ModelError as error:
            if not found:
                raise
            warnings.append(Message("Stopped early. {cause}", cause=error))
            break
        turn, fruitless = turn + 1, fruitless + 1
        for sentence in sentences_in(reply, settings.language):
            if len(found) < settings.count:
                written.append(sentence)
                if repeats.admit(sentence):
                    found.append(Found(sentence, {"prompt": prompt}))
                    fruitless = 0
        progress(len(found), settings.count)
    if not found:
        raise UserError(
            '{n} replies held no new sentence in "{language}"; the last began "{text}". Choose a stronger model or '
            "another prompt, or generate in English and translate.",
            n=turn,
            language=settings.language,
            text=reply[:80],
        )
    figures = {"replies": turn, "written": len(written), "near_repeats": len(written) - len(found)}
    signature = generator.signature
    warnings += generator.warnings if isinstance(generator, Endpoint) else []
    if translator:
        found = _translated(found, translator.translate([one.text for one in found], progress=progress), settings)
        signature += f"|translator:{translator.signature}"
        warnings += translator.warnings
    if len(found) < settings.count:
        warnings.append(
            Message("Only {n} of the {m} sentences wanted were written and different.", n=len(found), m=settings.count)
        )
    variety = {"diversity": diversity([one.text for one in found]), "diversity_as_written": diversity(written)}
    return Findings("generation", signature, settings, found, {**figures, **variety}, warnings)


def make_prompt(seeds: Sequence[str], settings: GenerationSettings, turn: int) -> str:
    """The prompt for one turn. A new topic each time is what keeps the replies varied."""
    shipped = json.loads((DATA / "prompts.json").read_text(encoding="utf-8"))[settings.language]
    topics = random.Random(settings.seed).sample(shipped["topics"], len(shipped["topics"]))
    topic = topics[turn % len(topics)]
    draw = random.Random(f"{settings.seed}/{turn}")
    examples = draw.sample(list(seeds), min(settings.examples, len(seeds)))
    template = settings.prompt or draw.choice(shipped["prompts"])
    if "{examples}" not in template:
        template += "\n\n{examples}"
    return template.replace("{topic}", topic).replace("{examples}", "\n".join(examples))


def sentences_in(reply: str, language: str) -> list[str]:
    """A reply's lines without their numbers, and without headings, refusals or lines in another script."""
    lines = (_MARKER.sub("", line).strip(' \t*"“”') for line in reply.rpartition("</think>")[2].splitlines())
    script = "Bengali" if language == "bn" else "Latin"
    return [
        line
        for line in lines
        if 3 <= len(words(line)) <= 80
        and not (line.startswith("#") or line.endswith(":") or _REFUSAL.match(line))
        and main_script([line]) == script
    ]


def _generator(settings: GenerationSettings, endpoint: Endpoint | None) -> Generator:
    if settings.model != ENDPOINT:
        return LocalGenerator(settings.model)
    if endpoint is None:
        raise UserError("No endpoint is set. Ask an admin to set one, or name a local model.")
    return endpoint


def _ask(
    generator: Generator, prompt: str, settings: GenerationSettings, turn: int, on_reply: Callable[[str], None] | None
) -> str:
    reply = generator.reply(
        prompt, temperature=settings.temperature, max_tokens=settings.max_tokens, seed=settings.seed + turn
    )
    if on_reply:
        on_reply(reply)
    return reply


def _translated(found: list[Found], translations: list[str], settings: GenerationSettings) -> list[Found]:
    """Two different sentences may come out alike, so near-repeats are dropped once more."""
    repeats = NearRepeats(threshold=settings.similarity)
    return [
        Found(text, {**one.details, "original": one.text})
        for one, text in zip(found, translations, strict=True)
        if text.strip() and repeats.admit(text)
    ]
