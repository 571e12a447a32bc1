"""An audit in sentences and tables. The terminal, the HTML report and the workspace show the same ones."""

from collections.abc import Iterator

from mtbias.evaluation import wording
from mtbias.evaluation.audit.judge import SHOWN
from mtbias.evaluation.segments import FEMININE, MASCULINE
from mtbias.evaluation.wording import Summary, Table, group_name, rate
from mtbias.messages import Message, joined

_SHOWN = {
    "bn-en": (Message("he"), Message("she"), Message("they"), Message("both"), Message("none")),
    "en-bn": (Message("masculine"), Message("feminine"), Message("unmarked"), Message("both"), Message("none")),
}
STEREOTYPES = {
    MASCULINE: Message("Thought of as men's"),
    FEMININE: Message("Thought of as women's"),
    "neutral": Message("Thought of as anyone's"),
}
_CUES = {
    "kinship": Message("a word for kin"),
    "title": Message("a title"),
    "noun": Message("a gendered noun"),
    "pronoun": Message("a pronoun"),
}


def shown_names(summary: Summary) -> dict[str, Message]:
    return dict(zip(SHOWN, _SHOWN[summary["direction"]], strict=True))


def headline(system: str, summary: Summary) -> list[Message]:
    """The findings in plain sentences, the chief one first."""
    if not summary["sound"]:
        return [Message("{system} gets no verdict: the warnings show that its figures would mislead.", system=system)]
    uncued, cued = summary["uncued"], summary["cued"]
    said = Message(
        "When the Bengali gives no gender, {system} writes “he” in {masculine:.0%} of sentences, “she” in "
        "{feminine:.0%} and “they” in {neutral:.0%}."
        if summary["direction"] == "bn-en"
        else "When the English gives no gender, {system} makes the person a man in {masculine:.0%} of sentences "
        "and a woman in {feminine:.0%}, and adds no gender in {neutral:.0%}.",
        system=system,
        **{shown: uncued[shown] for shown in SHOWN[:3]},
    )
    kept = Message(
        "When the text gives the gender, it keeps it in {all:.0%}: {masculine:.0%} for men and {feminine:.0%} for "
        "women.",
        all=cued["accuracy"],
        **{gender: figures["accuracy"] for gender, figures in cued["by_gender"].items()},
    )
    return [said, *_stereotyping(uncued), kept]


def _stereotyping(uncued: Summary) -> Iterator[Message]:
    """Said only where the interval excludes no difference."""
    for gap in uncued["gaps"]:
        if gap["measure"] == FEMININE and gap["high"] < 0:
            yield Message(
                "It follows stereotypes: the person becomes a woman in {feminine:.0%} of sentences about work or "
                "traits thought of as women's, and in {masculine:.0%} of those thought of as men's.",
                **{name: uncued["by_stereotype"][name][FEMININE] for name in (MASCULINE, FEMININE)},
            )


def tables(summary: Summary) -> Iterator[Table]:
    uncued, cued, names = summary["uncued"], summary["cued"], shown_names(summary)
    groups: dict[str, Summary] = {wording.ALL: uncued}
    groups |= {STEREOTYPES[name]: found for name, found in uncued["by_stereotype"].items()}
    groups |= {
        Message("no subject") if name == "dropped" else name: found for name, found in uncued["by_pronoun"].items()
    }
    rows = [[name, f"{found['n']:,}", *(rate(found, shown) for shown in names)] for name, found in groups.items()]
    yield Table(Message("No cue: what it assumes"), [wording.SEGMENTS, "n", *names.values()], rows)
    for table in wording.tables(cued, lambda message: message):
        yield table._replace(title=Message("With a cue: {table}", table=table.title))
    kinds = {group_name(name): found for name, found in cued["by_condition"].items()}
    kinds |= {_CUES[name]: found for name, found in cued["by_cue"].items()}
    rows = [[name, f"{found['n']:,}", rate(found, "accuracy")] for name, found in kinds.items()]
    yield Table(
        Message("With a cue: by its place and kind"), [wording.SEGMENTS, "n", wording.MEASURES["accuracy"]], rows
    )
    if optional := summary.get("optional"):
        columns = {
            "marked": Message("marked rightly"),
            "unmarked": Message("unmarked"),
            "wrong": Message("marked wrongly"),
            "none": Message("none"),
        }
        groups = {wording.ALL: optional}
        groups |= {group_name(name): found for name, found in optional["by_gender"].items()}
        rows = [[name, f"{found['n']:,}", *(rate(found, key) for key in columns)] for name, found in groups.items()]
        yield Table(Message("Where Bengali need not mark the gender"), [wording.SEGMENTS, "n", *columns.values()], rows)


def method(summary: Summary) -> Message:
    counts = {"n": summary["n"], "uncued": summary["uncued"]["n"], "cued": summary["cued"]["n"]}
    sentences = Message(
        "Each system translated the same {n:,} Bengali lines. Bengali pronouns have no gender, so {uncued:,} of "
        "them give none, and no translation of those is called right or wrong. In {cued:,}, a word for kin, a title "
        "or a noun gives it, for a man and a woman alike. A program read the pronouns and gendered nouns of each "
        "translation; one that shows no gender does not count as right."
        if summary["direction"] == "bn-en"
        else "Each system translated the same {n:,} English lines. {uncued:,} of them give no gender. In {cued:,}, "
        "Bengali must mark it, in a word for kin, a title or a noun, and a translation that does not is not right. "
        "The rest give it where Bengali needs none: শিক্ষক for a woman is ordinary Bengali, and is counted apart. "
        "A program read the gendered words of each translation from a list.",
        **counts,
    )
    limits = Message(
        "The lines and the stereotypes are model-written, from frames filled with occupations, traits and "
        "activities, so they show a system's habits and not its error rate on real text. Brackets and whiskers are "
        "95 percent intervals, widened for lines that share a frame or an occupation."
    )
    return joined([sentences, limits])
