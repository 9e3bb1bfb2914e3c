"""One run of `inkdigit train`: where its samples come from, and where its model goes."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from inkdigit.glyph.model import Model
from inkdigit.host.synthesis.own_samples import own_pools
from inkdigit.host.synthesis.synthesiser import Pool, make_pool
from inkdigit.host.training import credits, export, fit
from inkdigit.host.training.network import Layers
from inkdigit.nn.arrays import Array


@dataclass(frozen=True, kw_only=True)
class Job:
    name: str
    out: Path
    """The card's path."""
    data: Path
    samples: Path | None
    """A user's own data, to train on in place of the public sets."""
    work: Path
    """The folder for checkpoints and sample pools."""
    seed: int
    steps: int | None
    batch: int | None = None
    """Parts to a step, for the convolutional networks."""
    fonts: Path | None = None
    """A folder of more typefaces."""
    start: Path | None = None
    """The card of a model whose weights to begin from."""

    def pools(self, alphabet: str = "digits") -> tuple[Pool, Pool]:
        """The training and validation samples."""
        if self.samples:
            return own_pools(self.samples, self.seed)
        train, validation = (
            make_pool(alphabet, self.data, split, self.seed, self.work) for split in ("train", "validation")
        )
        return train, validation

    def card(
        self,
        description: str,
        features: list[str],
        layers: Layers,
        labels: list[str],
        alphabet: str = "digits",
    ) -> dict[str, Any]:
        if self.samples and not all(label.isdigit() for label in labels[:-2]):
            alphabet = "symbols"
        command = f"inkdigit train {self.name} --seed {self.seed}"
        command += f" --steps {self.steps}" if self.steps else ""
        command += f" --samples {self.samples.name}" if self.samples else ""
        return {
            "name": self.out.stem,
            "description": description,
            "alphabet": alphabet,
            "labels": labels,
            "features": features,
            "layers": list(layers),
            "training_data": [self.samples.name] if self.samples else credits.GLYPHS[alphabet],
            "command": command,
            "seed": self.seed,
        }

    def fit(
        self,
        card: Mapping[str, Any],
        pools: tuple[Pool, Pool],
        steps: int,
        *,
        stage: str = "main",
        polish: Pool | None = None,
        **options: Any,
    ) -> dict[str, Array]:
        """Train the card's layers; `options` are those of `fit.descend`. Little data gets fewer steps.

        `stage` names the checkpoint. With `polish`, a short and gentle second run on that pool follows.
        """
        train, validation = pools
        if self.samples:
            steps = min(steps, 300 + len(train.classes) // 5)
        steps = self.steps or steps

        def validate(arrays: dict[str, Array]) -> str:
            shares = export.accuracies(Model(card, arrays), validation)
            return ", ".join(f"{name} {share:.2%}" for name, share in shares.items())

        options.setdefault("validate", validate)
        checkpoint = self.work / f"{self.out.stem}-{stage}.npz"
        layers, features = card["layers"], options.get("features", np.asarray)
        parameters = fit.descend(layers, train, steps=steps, seed=self.seed, checkpoint=checkpoint, **options)
        if polish:
            train, checkpoint = polish, checkpoint.with_stem(f"{checkpoint.stem}-polish")
            options |= {"start": parameters, "rate": 0.002, "label_noise": 1e-4, "checkpoint": checkpoint}
            parameters = fit.descend(layers, train, steps=steps * 2 // 25, seed=self.seed + 1, **options)
        return fit.settle(layers, parameters, train, self.seed, features)

    def publish(
        self,
        card: Mapping[str, Any],
        arrays: Mapping[str, Array],
        validation: Pool,
        quantise: Collection[str],
    ) -> None:
        """Save the model, with the accuracy that it has once it is quantised."""
        accuracy = export.accuracies(Model(card, export.quantised(arrays, quantise)), validation)
        export.save_model(self.out, {**card, "validation_accuracy": accuracy}, arrays, quantise)
        print(f"Wrote {self.out}. Validation accuracy by glyph: {accuracy}")
