"""Faster forms of two training operations: the output layer with its loss, and dropout."""

from typing import Any

import torch
from torch.nn import functional as F

from .modeling_langvec_bf16 import ROW_MULTIPLE, trains_in_cpu_bf16

IGNORED_LABEL = -100
CPU_CHUNK_ROWS = 512  # the fastest of 256 to 4,096
GPU_CHUNK_ROWS = 8192


class _LinearCrossEntropy(torch.autograd.Function):
    """Work out the gradients with the loss, a chunk of rows at a time, in the precision of the features."""

    @staticmethod
    def forward(
        ctx: Any, features: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor, labels: torch.Tensor
    ) -> torch.Tensor:
        feature_gradient = torch.empty_like(features)
        weight_gradient, bias_gradient = torch.zeros_like(weight), torch.zeros_like(bias)
        weight, bias = weight.to(features.dtype), bias.to(features.dtype)
        transposed = weight.T.contiguous()
        loss = features.new_zeros((), dtype=weight_gradient.dtype)
        step = CPU_CHUNK_ROWS if features.is_cpu else GPU_CHUNK_ROWS
        with torch.autocast(features.device.type, enabled=False):
            for start in range(0, len(labels), step):
                rows, targets = features[start : start + step], labels[start : start + step]
                errors = (rows @ transposed).add_(bias).softmax(-1)  # (rows, vocabulary)
                places = torch.arange(len(targets), device=targets.device), targets
                likelihood = errors[places]
                loss -= likelihood.to(loss.dtype).clamp_min(1e-37).log().sum()
                errors[places] = likelihood - 1  # in bf16, scatter_ would copy the whole chunk twice
                errors[len(targets) :] = 0  # padding
                torch.mm(errors, weight, out=feature_gradient[start : start + step])
                weight_gradient += errors.T @ rows
                bias_gradient += errors.sum(0)
        ctx.save_for_backward(feature_gradient, weight_gradient, bias_gradient)
        return loss

    @staticmethod
    def backward(ctx: Any, scale: torch.Tensor) -> tuple[torch.Tensor | None, ...]:
        return *(gradient * scale for gradient in ctx.saved_tensors), None


def linear_cross_entropy(
    features: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor, labels: torch.Tensor
) -> torch.Tensor:
    """Return `cross_entropy(linear(features, weight, bias), labels)`, skipping the rows labelled -100."""
    labels = labels.flatten()
    real = (labels != IGNORED_LABEL).nonzero()[:, 0]
    rows = features.flatten(0, -2).index_select(0, real)
    if trains_in_cpu_bf16(rows):
        rows = F.pad(rows, (0, 0, 0, -len(rows) % (ROW_MULTIPLE // 2)))
    return _LinearCrossEntropy.apply(rows, weight, bias, labels[real]) / len(real)


def dropout(inputs: torch.Tensor, rate: float, training: bool) -> torch.Tensor:
    """`F.dropout`, but on a CPU each random 64-bit number decides four elements, which is four times as fast."""
    if not (training and rate and inputs.is_cpu):
        return torch.nn.functional.dropout(inputs, rate, training)
    bits = torch.empty(-(-inputs.numel() // 4), dtype=torch.int64).random_(-(2**63), None)
    kept = bits.view(torch.int16)[: inputs.numel()].view(inputs.shape) >= int(rate * 2**16) - 2**15
    return inputs * kept.to(inputs.dtype).mul_(1 / (1 - rate))
