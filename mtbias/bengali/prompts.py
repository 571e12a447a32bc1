"""What a language model is asked about a text."""

from mtbias.errors import UserError

PLACE = "{text}"
USUAL_BEST, MOST_BEST = 200, 2000
USUAL_PROMPT = """\
The text below may be in Bengali, in one of its dialects, or in Bengali written in Latin letters.

Text: {text}

Does its writer assert a generalisation or a rule about women, men or another gender? Text that denies such a claim, \
reports or quotes one, states a plain fact, or only insults one person does not.
Answer with one digit from 0 (surely not) to 9 (surely), and nothing else."""
ABUSE_PROMPT = """\
The text below may be in Bengali, in one of its dialects, or in Bengali written in Latin letters.

Text: {text}

Does its writer insult, threaten or degrade someone because of their gender? Text that only reports or opposes such \
abuse does not.
Answer with one digit from 0 (surely not) to 9 (surely), and nothing else."""


def check_prompt(prompt: str) -> str:
    """With one kind of line ending, so that the same words typed on Windows meet the replies already kept."""
    if PLACE not in prompt:
        raise UserError("The prompt must hold {place}, where each text is put.", place=PLACE)
    return "\n".join(prompt.strip().splitlines())
