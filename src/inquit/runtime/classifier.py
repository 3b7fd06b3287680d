"""Small yes-or-no models over named features, which `training/classifier/` fits."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from inquit.runtime import bundle, engine


class Classifier:
    """A model of the bundle. Called with an array for each feature, by name, it gives each row's chance of yes."""

    def __init__(self, filename: str) -> None:
        self._session = engine.session(bundle.path(filename), keeps_memory=False)
        self.features: list[str] = self._session.get_modelmeta().custom_metadata_map["features"].split()

    def __call__(self, features: Mapping[str, NDArray]) -> NDArray[np.float64]:
        rows = np.array([features[name] for name in self.features], np.float32).T  # [rows, features]
        if not len(rows):
            return np.empty(0)
        (chances,) = self._session.run(None, {"rows": np.ascontiguousarray(rows)})
        return chances[:, 0].astype(np.float64)
