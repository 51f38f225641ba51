"""The output layer and its loss as one operation, which never holds the logits of a whole batch."""

from typing import Any

import torch

IGNORED_LABEL = -100
CPU_CHUNK_ROWS = 256  # few enough for their logits to stay in the processor's cache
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
        loss = features.new_zeros((), dtype=weight_gradient.dtype)
        step = CPU_CHUNK_ROWS if features.is_cpu else GPU_CHUNK_ROWS
        with torch.autocast(features.device.type, enabled=False):
            for start in range(0, len(labels), step):
                rows, targets = features[start : start + step], labels[start : start + step, None]
                errors = torch.addmm(bias, rows, weight.T).softmax(-1)  # (rows, vocabulary)
                likelihood = errors.gather(1, targets)
                loss -= likelihood.to(loss.dtype).clamp_min(1e-37).log().sum()
                errors.scatter_(1, targets, likelihood - 1)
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
    return _LinearCrossEntropy.apply(rows, weight, bias, labels[real]) / len(real)
