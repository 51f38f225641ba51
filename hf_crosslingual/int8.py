"""The layers of a BERT or RoBERTa encoder in 8-bit integers, run by ONNX Runtime, for inference on a CPU.

Each layer's graph is written straight from its weights, since an export would take many seconds. Each token has a
scale of its own, so an answer does not depend on the rest of its batch. A few channels of these encoders are a hundred
times larger than the rest, and would leave them no bits. So the inputs are evened out first, and the weights make up
for that (Xiao et al. 2023, SmoothQuant).
"""

import os
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
import onnx
import torch

from hf_crosslingual.hardware import has_vnni

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # or, from its import on, it sends reports to Microsoft
import onnxruntime

TOKENS_AT_ONCE = 384  # whose states stay in the processor's cache
LEAST_GELU = -0.17
ZERO_AFTER_GELU = 16  # of 255, since nearly all of that range is positive
SAMPLE_SHAPE = (32, 4)  # texts, tokens. Random tokens show the large channels as well as words do.
HEADS_FIRST = [0, 2, 1, 3]

Samples = Mapping[torch.nn.Module, torch.Tensor]  # for each linear layer, some of its inputs


class _LayerGraph:
    """Its inputs are `hidden` (tokens, hidden), the `shape` (batch, length, heads, -1), and the attention's `bias`.

    Each method adds to the graph, and returns the name of its result.
    """

    def __init__(self, layer: Any, samples: Samples) -> None:
        versions = [onnx.helper.make_opsetid("", 21), onnx.helper.make_opsetid("com.microsoft", 1)]
        self.model = onnx.helper.make_model(onnx.GraphProto(name="layer"), ir_version=10, opset_imports=versions)
        self._graph, self._samples = self.model.graph, samples
        inputs = {"hidden": onnx.TensorProto.FLOAT, "shape": onnx.TensorProto.INT64, "bias": onnx.TensorProto.FLOAT}
        self._graph.input.extend(onnx.helper.make_tensor_value_info(name, kind, None) for name, kind in inputs.items())
        middle = self._output_block(layer.attention.output, self._attention(layer.attention.self), "hidden")
        wide = self._add("Gelu", *self._linears(middle, layer.intermediate.dense))
        output = self._output_block(layer.output, wide, middle, after_gelu=True)
        self._graph.output.append(onnx.helper.make_empty_tensor_value_info(output))

    def _constant(self, value: Any) -> str:
        name = f"constant{len(self._graph.initializer)}"
        self._graph.initializer.append(onnx.numpy_helper.from_array(np.asarray(value), name))
        return name

    def _add(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """An input is a name, or else a constant."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output, (domain, _, operator) = f"value{len(self._graph.node)}", operator.rpartition(".")
        self._graph.node.append(onnx.helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def _attention(self, heads: Any) -> str:
        queries, keys, values = (
            self._add("Transpose", self._add("Reshape", rows, "shape"), perm=HEADS_FIRST)
            for rows in self._linears("hidden", heads.query, heads.key, heads.value)
        )
        scores = self._add("com.microsoft.FusedMatMul", queries, keys, transB=1, alpha=heads.attention_head_size**-0.5)
        attended = self._add("MatMul", self._add("Softmax", self._add("Add", scores, "bias")), values)
        return self._add("Flatten", self._add("Transpose", attended, perm=HEADS_FIRST), axis=2)

    def _output_block(self, block: Any, rows: str, residual: str, after_gelu: bool = False) -> str:
        summed = self._add("Add", *self._linears(rows, block.dense, after_gelu=after_gelu), residual)
        norm = block.LayerNorm
        return self._add("LayerNormalization", summed, norm.weight.detach(), norm.bias.detach(), epsilon=norm.eps)

    def _linears(self, rows: str, *linears: torch.nn.Linear, after_gelu: bool = False) -> list[str]:
        """Linear layers that read the same rows, which are rounded once for all."""
        sample = self._samples[linears[0]]
        centre = torch.zeros(sample.shape[1]) if after_gelu else sample.mean(0)
        weight_sizes = torch.cat([linear.weight for linear in linears]).norm(dim=0)
        scales = ((sample - centre).abs().amax(0).clamp_min(1e-6) / weight_sizes.clamp_min(1e-6)).sqrt()
        # A channel that is quiet in the sample may be loud elsewhere. After GELU, most are.
        scales = scales.clamp_min(scales.quantile(0.5 if after_gelu else 0.1))
        if after_gelu:
            zero, rows = np.uint8(ZERO_AFTER_GELU), self._add("Mul", rows, 1 / scales)
            integers, steps = self._rounded(rows, rows, zero, -LEAST_GELU / ZERO_AFTER_GELU / float(scales.min()))
        else:
            zero, rows = np.uint8(128), self._add("Mul", self._add("Sub", rows, centre), 1 / scales)
            integers, steps = self._rounded(rows, self._add("Abs", rows), zero, 1e-12)
        outputs = []
        for linear in linears:
            weights, weight_steps = _rounded_weights(linear.weight * scales)
            sums = self._add("com.microsoft.MatMulIntegerToFloat", integers, weights, np.float32(1), weight_steps, zero)
            outputs.append(self._add("Add", self._add("Mul", sums, steps), linear.bias + linear.weight @ centre))
        return outputs

    def _rounded(self, rows: str, sizes: str, zero: np.uint8, least_step: float) -> tuple[str, str]:
        """The rows in bytes, and the step of each, (tokens, 1), such that the largest of its `sizes` becomes 255."""
        steps = self._add("Div", self._add("ReduceMax", sizes, [1]), np.float32(255 - zero))
        steps = self._add("Max", steps, np.float32(least_step))
        flat_steps = self._add("Squeeze", steps, [1])
        zeros = self._add("Expand", zero, self._add("Shape", flat_steps))
        return self._add("QuantizeLinear", rows, flat_steps, zeros, axis=0), steps


def _rounded_weights(weight: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """The weights in bytes, (inputs, outputs), and the step of each output."""
    # Without VNNI, pairs of products are summed in 16 bits, where full-range weights would overflow.
    steps = weight.abs().amax(1).clamp_min(1e-12) / (127 if has_vnni() else 63)
    return weight.div_(steps[:, None]).round_().to(torch.int8).T.contiguous(), steps


@cache
def _register_shared_arena() -> None:
    """One pool of working memory for all layers. Fresh memory for each batch would cost page faults."""
    arena, default = onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, onnxruntime.OrtMemType.DEFAULT
    memory = onnxruntime.OrtMemoryInfo("Cpu", arena, 0, default)
    onnxruntime.create_and_register_allocator(memory, onnxruntime.OrtArenaCfg({}))


class Int8Layer(torch.nn.Module):
    """Stands in for an encoder's layer. It uses one core, so give each core a batch with `map_on_cores`."""

    def __init__(self, graph: bytes, heads: int) -> None:
        super().__init__()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # or each layer keeps room for its batches
        _register_shared_arena()
        options.add_session_config_entry("session.use_env_allocators", "1")
        # It would fuse the sum and the norm into an operator that is ten times slower.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        self._graph, self._heads = graph, heads

    def forward(self, hidden: torch.Tensor, attention_mask: Any = None, *_: Any, **__: Any) -> torch.Tensor:
        """`attention_mask` is added to the scores: (batch, heads or 1, length, length)."""
        batch, length, width = hidden.shape
        biases = torch.zeros(batch, 1, 1, 1) if attention_mask is None else attention_mask
        parts, outputs = min(batch, -(-batch * length // TOKENS_AT_ONCE)), []
        for rows, bias in zip(*(np.array_split(x.detach().numpy(), parts) for x in (hidden, biases)), strict=True):
            shape = np.array([len(rows), length, self._heads, -1])
            outputs += self._session.run(None, {"hidden": rows.reshape(-1, width), "shape": shape, "bias": bias})
        return torch.from_numpy(np.concatenate(outputs)).view(hidden.shape)

    def __reduce__(self) -> tuple[Any, ...]:
        return Int8Layer, (self._graph, self._heads)

    def _save_to_state_dict(self, *args: object, **kwargs: object) -> None:
        raise ValueError("A model in int8 cannot be saved. Load it with the precision float32.")


def _samples(encoder: Any, start_token: int, end_token: int | None) -> Samples:
    ids = torch.randint(encoder.config.vocab_size, SAMPLE_SHAPE, generator=torch.Generator().manual_seed(0))
    ids[:, 0] = start_token
    if end_token is not None:
        ids[:, -1] = end_token
    samples: dict[torch.nn.Module, torch.Tensor] = {}
    hooks = [
        module.register_forward_pre_hook(lambda module, inputs: samples.update({module: inputs[0].flatten(0, 1)}))
        for module in encoder.encoder.modules()
        if isinstance(module, torch.nn.Linear)
    ]
    encoder.eval()(ids)
    for hook in hooks:
        hook.remove()
    return samples


@torch.no_grad()
def to_int8(encoder: Any, start_token: int, end_token: int | None = None) -> None:
    """Replace the layers of a float32 encoder with GELU. The tokens are the ids that will open and close its texts."""
    samples, layers = _samples(encoder, start_token, end_token), encoder.encoder.layer
    for index, layer in enumerate(layers):
        graph = _LayerGraph(layer, samples).model.SerializeToString()
        layers[index] = Int8Layer(graph, encoder.config.num_attention_heads)
