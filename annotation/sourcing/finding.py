"""The jobs that find text. Imported only in a worker."""

from typing import Any

from annotation.installation import current_endpoint
from annotation.jobs.running import Run
from annotation.ranking.choices import load_choice
from annotation.sourcing.files import reading
from annotation.sourcing.inputs import Inputs
from annotation.sourcing.storing import store_findings
from mtbias.bengali.default import suited_to
from mtbias.bengali.methods import settings
from mtbias.bengali.methods.adjectives import fetch_by_adjectives
from mtbias.bengali.methods.generation import generate
from mtbias.bengali.methods.mining import Miner
from mtbias.bengali.methods.picking import pick_highest
from mtbias.bengali.methods.seeds import shipped_adjectives
from mtbias.bengali.methods.translation import read_originals, translate_sample
from mtbias.text.files import read_texts

# Each part loads the model afresh, so it should be long; but a small corpus should still reach several workers.
MOST_CHUNKS_IN_A_PART = 10
FEWEST_PARTS = 8


def mining(run: Run) -> dict[str, Any]:
    inputs = Inputs(run)
    chosen, seeds = inputs.settings(settings.MiningSettings), inputs.seeds()
    miner = Miner(inputs.corpus(), chosen.model_copy(update={"runtime": run.state.get("runtime", chosen.runtime)}))
    # Fixed now, or a worker with a GPU would make embeddings that the others do not use.
    run.checkpoint(runtime=miner.encoder.runtime)
    if len(pending := miner.pending()) > 1:
        size = min(MOST_CHUNKS_IN_A_PART, max(1, len(pending) // FEWEST_PARTS))
        shared = run.params | {"settings": run.params["settings"] | {"runtime": miner.encoder.runtime}}
        run.in_parts("embedding", [shared | {"chunks": pending[at : at + size]} for at in range(0, len(pending), size)])
    return store_findings(inputs, miner.search(seeds, progress=run.progress))


def embedding(run: Run) -> dict[str, Any]:
    inputs = Inputs(run, "mining")
    miner = Miner(inputs.corpus(), inputs.settings(settings.MiningSettings))
    for chunk in run.params["chunks"]:
        miner.embed(chunk, progress=run.progress)
        run.checkpoint(chunk=chunk)
    return {"embedded": miner.embeddings.computed}


def translation(run: Run) -> dict[str, Any]:
    inputs = Inputs(run)
    chosen = inputs.settings(settings.TranslationSettings)
    with reading(inputs.file("originals")) as path:
        originals = read_originals(
            path, strata=run.params.get("strata", ()), text_column=inputs.text_column("originals")
        )
    return store_findings(inputs, translate_sample(originals, chosen, progress=run.progress))


def adjectives(run: Run) -> dict[str, Any]:
    inputs = Inputs(run)
    chosen, words = inputs.settings(settings.AdjectiveSettings), shipped_adjectives()
    if inputs.given("adjectives"):
        with reading(inputs.file("adjectives")) as path:
            words = read_texts(path)
    return store_findings(inputs, fetch_by_adjectives(inputs.corpus(), words, chosen, progress=run.progress))


def generation(run: Run) -> dict[str, Any]:
    inputs = Inputs(run)
    chosen = inputs.settings(settings.GenerationSettings)
    findings = generate(
        inputs.seeds(chosen.language),
        chosen,
        endpoint=current_endpoint(),
        replies=run.state.get("replies", []),
        # Kept as they come, so that no reply is paid for twice.
        on_reply=lambda reply: run.checkpoint(replies=[*run.state.get("replies", []), reply]),
        progress=run.progress,
    )
    return store_findings(inputs, findings)


def scorer(run: Run) -> dict[str, Any]:
    inputs = Inputs(run)
    name, chosen = run.params["scorer"], inputs.settings(settings.PickSettings)
    corpus = inputs.corpus()
    findings = pick_highest(
        corpus, suited_to(load_choice(run.study, name), corpus.parts()), chosen, progress=run.progress
    )
    return store_findings(inputs, findings)
