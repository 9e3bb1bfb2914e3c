"""From a checked set to a classifier. The slow steps are generators, so that a browser can do other work."""

from collections.abc import Hashable, Sequence

from inkdigit.errors import InkError
from inkdigit.glyph.classifier import Classifier
from inkdigit.glyph.model import DEFAULT_MODELS, shipped_model
from inkdigit.nn.arrays import Array
from inkdigit.nn.steps import Steps
from inkdigit.teaching.classifier import TaughtClassifier, Untaught
from inkdigit.teaching.embedding import embed
from inkdigit.teaching.network import SymbolNetwork
from inkdigit.teaching.sets import MAX_EXAMPLES, Example, Settings, to_glyphs

_BATCH = 32
_embedded: dict[Hashable, Array] = {}
"""Descriptions by the fingerprint of their ink, so that a set with one more example costs only that one."""


def learn(settings: Settings, examples: Sequence[Example]) -> Steps[Classifier]:
    embeddings = yield from study(examples)
    return (yield from assemble(settings, [example.label for example in examples], embeddings))


def study(examples: Sequence[Example]) -> Steps[list[Array]]:
    """Each example's embedding."""
    keys = [example.fingerprint() for example in examples]
    found = {key: _embedded[key] for key in keys if key in _embedded}
    unseen = [(key, example) for key, example in zip(keys, examples, strict=True) if key not in found]
    for start in range(0, len(unseen), _BATCH):
        if start:
            yield {"done": start / len(unseen)}
        batch_keys, batch = zip(*unseen[start : start + _BATCH], strict=True)
        found.update(zip(batch_keys, embed(to_glyphs(batch)), strict=True))
    if len(_embedded) > MAX_EXAMPLES:
        _embedded.clear()
    _embedded.update(found)
    return [found[key] for key in keys]


def assemble(settings: Settings, labels: Sequence[str], embeddings: Sequence[Array]) -> Steps[Classifier]:
    """The classifier for examples that have been studied."""
    base = shipped_model(DEFAULT_MODELS[settings.base]) if settings.base else None
    if not labels:
        if base is None:
            raise InkError(f"The taught set “{settings.name}” has no examples yet.")
        return Untaught(base)
    classifier = TaughtClassifier(labels, embeddings, base)
    if settings.method == "bp" and len(classifier.free_labels) > 1:
        classifier.network = yield from train_network(classifier, settings.noise)
    return classifier


def train_network(classifier: TaughtClassifier, noise: float) -> Steps[SymbolNetwork]:
    """A network for a classifier's new symbols."""
    labels = [classifier.labels[index] for index in classifier.classes]
    new = [place for place, label in enumerate(labels) if label in classifier.free_labels]
    network = SymbolNetwork([labels[place] for place in new], classifier.embeddings[new], noise)
    for done, loss in network.train():
        yield {"done": done, "loss": loss}
    return network
