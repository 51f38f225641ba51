"""An embedding table that stays in its file."""

import torch
from safetensors import safe_open


class MappedEmbedding(torch.nn.Module):
    """The frozen table whose name ends in `name`, from a safetensors file, for inference on a CPU.

    Each use maps the file anew. Under one lasting mapping, every page that was ever read would count as the process's
    memory, and a long list reads most of LaBSE's 1.5 GB.
    """

    def __init__(self, path: str, name: str) -> None:
        super().__init__()
        with safe_open(path, "pt") as file:
            self._path, self._name = path, next(key for key in file.keys() if key.endswith(name))  # noqa: SIM118

    @property
    def weight(self) -> torch.Tensor:
        with safe_open(self._path, "pt") as file:
            return file.get_tensor(self._name)

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        return torch.nn.functional.embedding(ids, self.weight)
