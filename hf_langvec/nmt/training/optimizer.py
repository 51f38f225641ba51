"""Adam for the dense weights, and row-wise Adagrad for an embedding with sparse gradients.

A batch touches a few thousand of the source embedding's rows. Dense Adam would rewrite all of them, and their two
moments, at every step; here the size of the vocabulary costs no time.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch.optim.adam import adam


class AdamWithSparseRows(torch.optim.Optimizer):
    """Groups marked `sparse` get Adagrad with one accumulator for each row; the others get fused Adam."""

    def __init__(self, groups: list[dict[str, Any]], lr: float, betas: tuple[float, float], eps: float) -> None:
        super().__init__(groups, {"lr": lr, "betas": betas, "eps": eps, "sparse": False, "fused": True})

    def take_sparse_gradients(self) -> None:
        """Hold them until `step`, out of sight of clipping: torch cannot clip them, and Adagrad bounds their steps."""
        for group in self.param_groups:
            for parameter in group["params"]:
                if group["sparse"] and parameter.grad is not None:
                    self.state[parameter]["gradient"], parameter.grad = parameter.grad, None

    @torch.no_grad()
    def step(self, closure: Callable[[], float] | None = None) -> None:  # type: ignore[override]
        self.take_sparse_gradients()
        for group in self.param_groups:
            if group["sparse"]:
                for parameter in (parameter for parameter in group["params"] if "gradient" in self.state[parameter]):
                    self._update_rows(parameter, group)
            else:
                self._update_dense([parameter for parameter in group["params"] if parameter.grad is not None], group)

    def _update_rows(self, parameter: torch.Tensor, group: dict[str, Any]) -> None:
        state = self.state[parameter]
        if "squares" not in state:
            state["squares"] = parameter.new_zeros(len(parameter))
        gradient = state.pop("gradient").coalesce()
        rows, values = gradient.indices()[0], gradient.values()
        squares = state["squares"].index_add_(0, rows, values.square().mean(1))[rows]
        parameter.index_add_(0, rows, values * (-group["lr"] / (squares.sqrt() + group["eps"]))[:, None])

    def _update_dense(self, parameters: list[torch.Tensor], group: dict[str, Any]) -> None:
        states = [self.state[parameter] for parameter in parameters]
        for parameter, state in zip(parameters, states, strict=True):
            if not state:
                state["step"] = parameter.new_zeros((), dtype=torch.float32)
                state["exp_avg"], state["exp_avg_sq"] = torch.zeros_like(parameter), torch.zeros_like(parameter)
        adam(
            parameters,
            [parameter.grad for parameter in parameters],  # type: ignore[misc]
            [state["exp_avg"] for state in states],
            [state["exp_avg_sq"] for state in states],
            [],
            [state["step"] for state in states],
            fused=True,
            amsgrad=False,
            beta1=group["betas"][0],
            beta2=group["betas"][1],
            lr=group["lr"],
            weight_decay=0.0,
            eps=group["eps"],
            maximize=False,
        )
