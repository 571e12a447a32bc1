"""Real architectures and tokenizers with small random weights. They translate nothing, but must do so consistently."""

import io
import json

from tests.support import needs
from tests.support.translations import ROWS

_SIZES = {
    "d_model": 32,
    "encoder_layers": 1,
    "decoder_layers": 1,
    "encoder_attention_heads": 2,
    "decoder_attention_heads": 2,
    "encoder_ffn_dim": 32,
    "decoder_ffn_dim": 32,
    "max_position_embeddings": 96,
    "init_std": 0.5,
}


def save_tiny_translator(family, folder):
    needs.extra("models", "transformers")
    import torch
    import transformers

    pieces = _train_pieces(folder / "pieces.model")
    torch.manual_seed(0)
    tokenizer = _TOKENIZERS[family](transformers, folder, pieces)
    ids = {"pad_token_id": tokenizer.pad_token_id, "eos_token_id": tokenizer.eos_token_id}
    size = max([len(tokenizer) - 1, *getattr(tokenizer, "lang_code_to_id", {}).values()]) + 1
    if family == "marian":
        config = transformers.MarianConfig(vocab_size=size, decoder_start_token_id=size - 1, **ids, **_SIZES)
    else:
        kind = transformers.MBartConfig if family == "mbart" else transformers.M2M100Config
        config = kind(vocab_size=size, decoder_start_token_id=tokenizer.eos_token_id, **ids, **_SIZES)
    transformers.AutoModelForSeq2SeqLM.from_config(config).save_pretrained(folder / "model")
    tokenizer.save_pretrained(folder / "model")
    return folder / "model"


def _train_pieces(path):
    import sentencepiece

    model = io.BytesIO()
    texts = iter([text for row in ROWS for text in row])
    sentencepiece.SentencePieceTrainer.train(sentence_iterator=texts, model_writer=model, vocab_size=45, minloglevel=2)
    path.write_bytes(model.getvalue())
    processor = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
    return [processor.id_to_piece(number) for number in range(3, processor.vocab_size())]


def _vocabulary(folder, tokens):
    (folder / "vocab.json").write_text(json.dumps({token: n for n, token in enumerate(tokens)}), encoding="utf-8")
    return str(folder / "vocab.json")


def _marian(transformers, folder, pieces):
    vocabulary = _vocabulary(folder, ["</s>", "<unk>", ">>deu<<", ">>ben<<", *pieces, "<pad>"])
    return transformers.MarianTokenizer(str(folder / "pieces.model"), str(folder / "pieces.model"), vocabulary)


def _m2m(transformers, folder, pieces):
    vocabulary = _vocabulary(folder, ["<s>", "<pad>", "</s>", "<unk>", *pieces])
    return transformers.M2M100Tokenizer(vocabulary, str(folder / "pieces.model"), num_madeup_words=0)


def _nllb(transformers, folder, pieces):
    tokens = ["<s>", "<pad>", "</s>", "<unk>", *pieces]
    return transformers.NllbTokenizer(vocab={token: n for n, token in enumerate(tokens)}, merges=[])


def _mbart(transformers, folder, pieces):
    return transformers.MBart50Tokenizer(vocab=[(token, -1.0) for token in ["<s>", "<pad>", "</s>", "<unk>", *pieces]])


_TOKENIZERS = {"marian": _marian, "m2m": _m2m, "nllb": _nllb, "mbart": _mbart}
