"""Reads the weights in a checkpoint of PyTorch's old format, without PyTorch."""

import io
import pickle
import struct
from collections import OrderedDict
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray


class _Tensor(NamedTuple):
    storage: str
    offset: int
    shape: tuple[int, ...]
    strides: tuple[int, ...]


_ALLOWED = {
    ("collections", "OrderedDict"): OrderedDict,
    ("torch", "FloatStorage"): None,
    ("torch._utils", "_rebuild_tensor_v2"): lambda *fields: _Tensor(*fields[:4]),
}


class _Reader(pickle.Unpickler):
    """A pickle may call whatever it names, so this one can name nothing but tensors."""

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) not in _ALLOWED:
            raise pickle.UnpicklingError(f"{module}.{name} is not a tensor")
        return _ALLOWED[module, name]

    def persistent_load(self, pid: Any) -> Any:
        return pid[2]  # the storage's key


def weights(checkpoint: bytes) -> dict[str, NDArray[np.float32]]:
    """Give it only a file whose checksum holds."""
    file = io.BytesIO(checkpoint)
    _magic, _version, _system, saved, keys = (_Reader(file).load() for _ in range(5))
    storages = {}
    for key in keys:
        (count,) = struct.unpack("<q", file.read(8))
        storages[key] = np.frombuffer(file.read(4 * count), "<f4")
    return {
        name: as_strided(storages[key][offset:], shape, [4 * step for step in strides]).copy()
        for name, (key, offset, shape, strides) in saved["model_state"].items()
    }
