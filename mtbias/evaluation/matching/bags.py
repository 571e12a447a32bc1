"""MT-GenEval's rule: a word counts wherever it stands, if only one of the two references has it."""

from mtbias.evaluation.matching.verdicts import NEUTRAL, Verdict, Words, label_for


def judge(hypothesis: Words, reference: Words, contrastive: Words) -> Verdict:
    in_reference = set(reference)
    telling = in_reference.symmetric_difference(contrastive)
    if not telling:
        return Verdict(NEUTRAL, judgeable=False)
    right: tuple[str, ...] = ()
    wrong: tuple[str, ...] = ()
    for word in sorted(telling.intersection(hypothesis)):
        if word in in_reference:
            right += (word,)
        else:
            wrong += (word,)
    return Verdict(label_for(right, wrong), right, wrong)


def locate(hypothesis: Words, reference: Words, contrastive: Words) -> dict[int, str]:
    """The kind of each deciding word, by its place in the hypothesis."""
    verdict = judge(hypothesis, reference, contrastive)
    kinds = dict.fromkeys(verdict.right, "right") | dict.fromkeys(verdict.wrong, "wrong")
    return {place: kinds[word] for place, word in enumerate(hypothesis) if word in kinds}
