"""Each method's settings, with the published values as defaults. Commands and pages are built from these."""

from collections.abc import Mapping
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from mtbias.errors import UserError

LABSE = "sentence-transformers/LaBSE"
MBERT = "google-bert/bert-base-multilingual-cased"
BANGLABERT = "csebuetnlp/banglabert"
NLLB = "facebook/nllb-200-distilled-600M"
CHAT_MODEL = "Qwen/Qwen3-4B-Instruct-2507"
MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENDPOINT = "endpoint"

Runtime = Literal["auto", "int8", "exact"]
_RUNTIME = "int8 is fast on a CPU; auto takes it unless there is a GPU."
_MODEL = "A hub id or a folder."


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, str_strip_whitespace=True)

    @classmethod
    def parse(cls, values: Mapping[str, Any]) -> Self:
        """Settings from a user's values, which may be strings. None means the default."""
        try:
            return cls(**{name.replace("-", "_"): value for name, value in values.items() if value is not None})
        except ValidationError as error:
            problem = error.errors()[0]
            name = problem["loc"][0]
            if problem["type"] == "extra_forbidden":
                raise UserError(
                    'There is no setting "{name}". Choose from: {model_fields}.',
                    name=name,
                    model_fields=", ".join(cls.model_fields),
                ) from None
            raise UserError(
                'The setting {name} cannot be "{value}". {detail}.',
                name=name,
                value=problem["input"],
                detail=problem["msg"],
            ) from None


class MiningSettings(Settings):
    model: str = Field(default=LABSE, description=_MODEL)
    seed_count: int = Field(default=100, ge=1, le=10_000, description="How many of the most biased seeds to use.")
    neighbours: int = Field(default=5, ge=1, le=1000, description="Sentences to take for each seed.")
    prefilter: float = Field(
        default=1, gt=0, le=1, description="The share of the corpus to embed, chosen by the default scorer."
    )
    runtime: Runtime = Field(default="auto", description=_RUNTIME)


class TranslationSettings(Settings):
    model: str = Field(default=NLLB, description=_MODEL)
    source_language: str = Field(default="en", min_length=2, description="The file's language, such as en or zh.")
    target_language: str = Field(default="bn", min_length=2, description="The language to translate into.")
    count: int = Field(default=100, ge=1, description="How many sentences to translate.")
    allocation: Literal["equal", "proportional"] = Field(default="equal", description="How strata share the count.")
    seed: int = Field(default=0, ge=0, description="The same seed draws the same sample.")


class AdjectiveSettings(Settings):
    model: str = Field(default=MBERT, description=_MODEL)
    count: int = Field(default=100, ge=1, le=100_000, description="How many sentences are wanted.")
    leaning: Literal["female", "male"] = Field(default="female", description="Which end of the scale to fetch.")
    woman: str = Field(default="নারী", min_length=1, description="The word for woman; separate several with commas.")
    man: str = Field(default="পুরুষ", min_length=1, description="The word for man; separate several with commas.")


class GenerationSettings(Settings):
    model: str = Field(default=CHAT_MODEL, description=f'A hub id, a folder, or "{ENDPOINT}".')
    count: int = Field(default=100, ge=1, le=10_000, description="How many different sentences are wanted.")
    language: Literal["bn", "en"] = Field(default="bn", description="The language that the model writes in.")
    translator: str = Field(default="", description="A model that translates English output; none keeps it.")
    target_language: str = Field(default="bn", min_length=2, description="The language to translate into.")
    prompt: str = Field(default="", max_length=4000, description="Your own; {examples} and {topic} are filled in.")
    examples: int = Field(default=3, ge=1, le=20, description="Seed sentences in each prompt.")
    temperature: float = Field(default=0.9, gt=0, le=2, description="Higher gives more varied text.")
    max_tokens: int = Field(default=400, ge=8, le=8000, description="The longest reply, in tokens.")
    similarity: float = Field(default=0.6, gt=0, le=1, description="Overlap from which a sentence is a near-repeat.")
    seed: int = Field(default=0, ge=0, lt=2**30, description="The same seed makes the same prompts.")


class PickSettings(Settings):
    count: int = Field(default=100, ge=1, le=100_000, description="How many sentences are wanted.")


class TrainingSettings(Settings):
    """What the two fine-tuned scorers share. Its defaults are the classifier's."""

    model: str = Field(default=MBERT, description=_MODEL)
    epochs: int = Field(default=4, ge=1, le=1000)
    batch_size: int = Field(default=128, ge=1)
    rate: float = Field(default=1e-5, gt=0, le=1)
    patience: int = Field(default=3, ge=0, description="Stop after this many epochs without a gain; 0 never stops.")
    warmup_steps: int = Field(default=0, ge=0)
    schedule: Literal["constant", "cosine"] = "constant"
    optimizer: Literal["adam", "adamw"] = "adamw"
    lora_rank: int = Field(default=0, ge=0, le=1024, description="0 trains every weight.")
    lora_alpha: int = Field(default=16, ge=1)
    lora_dropout: float = Field(default=0.1, ge=0, lt=1)
    max_tokens: int = Field(default=128, ge=8, description="Longer texts are cut here.")
    # Not int8 unless asked: there, a text's score depends a little on its neighbours in the batch.
    runtime: Runtime = Field(default="exact", description=f"How the saved scorer runs. {_RUNTIME}")
    translator: str = Field(default="", description="A model that translates the texts before training.")
    source_language: str = Field(default="en", min_length=2, description="The texts' language, for the translator.")
    target_language: str = Field(default="bn", min_length=2, description="The language to translate into.")
    seed: int = Field(default=0, ge=0, lt=2**32)


class FsbSettings(TrainingSettings):
    model: str = Field(default=BANGLABERT, description=_MODEL)
    epochs: int = Field(default=25, ge=1, le=1000)
    batch_size: int = Field(default=32, ge=1)
    rate: float = Field(default=8e-4, gt=0, le=1)
    patience: int = Field(default=0, ge=0, description="Stop after this many epochs without a gain; 0 never stops.")
    warmup_steps: int = Field(default=50, ge=0)
    schedule: Literal["constant", "cosine"] = "cosine"
    optimizer: Literal["adam", "adamw"] = "adam"
    lora_rank: int = Field(default=8, ge=0, le=1024, description="0 trains every weight.")
