"""Converting an encoder to int8 ONNX, once for each revision, and running it.

The table of word vectors stays out of the graph, in a file of its own. It is most of a multilingual model (1.5 GB of
LaBSE's 1.9), the exporter and the quantizer each hold several copies of whatever they are given, and a batch reads only
a few hundred rows.
"""

import gc
import logging
import os
import tempfile
import warnings
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from mtbias.errors import require_extra
from mtbias.models.encoders import Forward, Vectors
from mtbias.models.loading import ONE_AT_A_TIME, Model, ModelError, cache_folder, first_line, load_network
from mtbias.models.tokens import Tokens

FORMAT = 3
_WHOLE_FORMAT = 2  # Of release 1.0.0, with the words in the graph.
_ROWS_AT_ONCE = 4096
LEAST_COSINE = 0.9
_PROBES = ["মেয়েটি প্রতিদিন সকালে সাইকেল চালিয়ে স্কুলে যায়।", "He cooks for the whole family on Fridays.", "bhalo"]


class Unsuitable(ModelError):
    """This model cannot be converted, or loses too much by it."""


def load(model: Model, tokens: Tokens, folder: Path | None) -> Forward:
    require_extra("models", "onnx", "onnxruntime")
    stem = (folder or cache_folder("int8")) / f"{model.revision}-{_weight_bits()}bit"
    if (whole := Path(f"{stem}-v{_WHOLE_FORMAT}.onnx")).exists():
        return _session(whole)
    path = Path(f"{stem}-v{FORMAT}.onnx")
    if not (path.exists() and _words_of(path).exists()):
        # Workers that start together wait for the first one's conversion.
        with FileLock(path.with_suffix(".lock"), timeout=3600), ONE_AT_A_TIME:
            if not (path.exists() and _words_of(path).exists()):
                _convert(model, tokens, path)
    return _session(path)


def _words_of(path: Path) -> Path:
    return path.with_suffix(".words.npy")


def _session(path: Path) -> Forward:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    threads = os.environ.get("OMP_NUM_THREADS", "")
    options.intra_op_num_threads = int(threads) if threads.isdigit() else 0
    options.log_severity_level = 3
    try:
        session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # Its errors have no common base.
        raise _damaged(path, error) from error
    wanted = [one.name for one in session.get_inputs()]

    def forward(ids: NDArray[np.int64], mask: NDArray[np.int64]) -> Vectors:
        given: dict[str, Any] = {"input_ids": ids, "attention_mask": mask}
        if "words" in wanted:
            try:
                # Mapped for this batch alone, so that the rows leave memory again and Windows can delete the file.
                given["words"] = np.load(_words_of(path), mmap_mode="r")[ids]
            except (ValueError, EOFError) as error:
                raise _damaged(_words_of(path), error) from error
        states: Vectors = session.run(None, {name: given[name] for name in wanted})[0]
        return states

    return forward


def _damaged(path: Path, error: Exception) -> ModelError:
    return ModelError(
        "{path} is damaged ({detail}). Delete it and it will be made again.", path=path, detail=first_line(error)
    )


def _convert(model: Model, tokens: Tokens, path: Path) -> None:
    import torch

    network = load_network(model, device="cpu", attn_implementation="eager")
    _, ids, mask = next(tokens.batches(tokens.ids(_PROBES), budget=10_000))
    with torch.no_grad():
        expected = network(input_ids=torch.from_numpy(ids), attention_mask=torch.from_numpy(mask))[0].numpy()
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch, warnings.catch_warnings(action="ignore"):
        full, small = Path(scratch, "float32.onnx"), Path(scratch, "int8.onnx")
        try:
            _save_words(network, _words_of(small))
            _scale_by_token(network)
            # Traced on another shape than it is checked on, so that a size fixed by tracing is noticed.
            _export(network, torch.from_numpy(ids[1:, :-1]), torch.from_numpy(mask[1:, :-1]), full)
            del network
            gc.collect()
            _quantize(full, small, _weight_bits())
            found = _session(small)(ids, mask)
        except OSError:
            raise
        except Exception as error:  # The exporter fails in its own way on each architecture that it lacks.
            raise Unsuitable(
                "{model} cannot be converted to int8: {detail}. Set the runtime to exact.",
                model=model.name,
                detail=first_line(error),
            ) from error
        found, expected = found[mask == 1], expected[mask == 1]
        cosine = np.mean((found * expected).sum(1) / np.linalg.norm(found, axis=1) / np.linalg.norm(expected, axis=1))
        if not cosine >= LEAST_COSINE:
            raise Unsuitable(
                "{model} loses too much in int8 (cosine {cosine:.2f} to the original). Set the runtime to exact.",
                model=model.name,
                cosine=cosine,
            )
        _words_of(small).replace(_words_of(path))
        small.replace(path)


def _save_words(network: Any, path: Path) -> None:
    """What the model's first layer gives for each token, which in some models is not quite its weights."""
    import torch

    layer = network.get_input_embeddings()
    with path.open("wb") as file, torch.no_grad():
        header = {"descr": np.dtype(np.float32).str, "fortran_order": False, "shape": tuple(layer.weight.shape)}
        np.lib.format.write_array_header_1_0(file, header)
        for ids in torch.arange(len(layer.weight)).split(_ROWS_AT_ONCE):
            file.write(layer(ids).numpy().tobytes())


def _scale_by_token(network: Any) -> None:
    """A whole batch shares one int8 scale, and a few tokens have huge values where each feed-forward layer narrows.

    Bringing each token to the same size there keeps the others' detail. Doing so in every layer would halve the speed.
    """
    import torch

    def scaled(layer: Any, states: Any) -> Any:
        size = states.abs().amax(-1, keepdim=True).clamp(min=1e-6)
        product = (states * size.reciprocal()) @ layer.weight.T * size
        return product if layer.bias is None else product + layer.bias

    for layer in network.modules():
        if isinstance(layer, torch.nn.Linear) and layer.in_features > layer.out_features:
            layer.forward = partial(scaled, layer)  # type: ignore[method-assign]


def _export(network: Any, ids: Any, mask: Any, path: Path) -> None:
    """This takes the table of words out of `network`."""
    import torch

    class Given(torch.nn.Module):
        def forward(self, input_ids: Any) -> Any:
            return self.words

    class States(torch.nn.Module):
        def __init__(self, network: Any) -> None:
            super().__init__()
            self.network = network

        def forward(self, input_ids: Any, attention_mask: Any, words: Any) -> Any:
            self.network.get_input_embeddings().words = words
            return self.network(input_ids=input_ids, attention_mask=attention_mask)[0]

    words = network.get_input_embeddings()(ids).detach()
    network.set_input_embeddings(Given())
    names = ["input_ids", "attention_mask", "words"]
    torch.onnx.export(
        States(network).eval(),
        (ids, mask, words),
        str(path),
        input_names=names,
        output_names=["states"],
        dynamic_axes={name: {0: "texts", 1: "tokens"} for name in [*names, "states"]},
        opset_version=17,
        dynamo=False,
    )


def _quantize(source: Path, target: Path, bits: int) -> None:
    from onnxruntime.quantization import quantize_dynamic

    # The quantizer logs advice to the root logger.
    logging.disable(logging.WARNING)
    try:
        quantize_dynamic(source, target, op_types_to_quantize=["MatMul"], per_channel=True, reduce_range=bits < 8)
    finally:
        logging.disable(logging.NOTSET)


@cache
def _weight_bits() -> int:
    """Seven where sums of 8-bit products overflow, as they do on x86 without VNNI; found by trying one."""
    from onnx import TensorProto, helper, numpy_helper
    from onnxruntime import InferenceSession

    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["a", "b"], ["sum"])],
        "overflow",
        [helper.make_tensor_value_info("a", TensorProto.UINT8, [16, 64])],
        [helper.make_tensor_value_info("sum", TensorProto.INT32, [16, 16])],
        [numpy_helper.from_array(np.full((64, 16), 127, np.int8), "b")],
    )
    trial = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    session = InferenceSession(trial.SerializeToString(), providers=["CPUExecutionProvider"])
    return 8 if (session.run(None, {"a": np.full((16, 64), 255, np.uint8)})[0] == 64 * 255 * 127).all() else 7
