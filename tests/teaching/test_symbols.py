"""New symbols: alone and on top of the digits, singly and in lines, by neighbours and by the network."""

import numpy as np
import pytest

import inkdigit
from inkdigit.glyph import normalise as glyph
from inkdigit.host.synthesis import hand
from inkdigit.host.synthesis.doodles import doodle
from inkdigit.nn.steps import finish
from inkdigit.teaching import evidence, learning, load_taught, memory, sets
from inkdigit.teaching.embedding import embed
from inkdigit.teaching.self_test import leave_one_out
from teaching.writing import ARITHMETIC, CHINESE, MARKS, ODD, taught_set, write


@pytest.fixture(scope="module")
def chinese():
    return load_taught(taught_set(CHINESE))


def glyphs_of(text, rng):
    return np.array([glyph.from_strokes([np.array(stroke) for stroke in write(one, rng)]) for one in text])


def share_sure_and_right(model, texts, rng):
    readings = [inkdigit.read(write(text, rng), model=model) for text in texts]
    outcomes = [(one.status, one.text == text) for one, text in zip(readings, texts, strict=True)]
    assert ("ok", False) not in outcomes
    return outcomes.count(("ok", True)) / len(texts)


@pytest.mark.parametrize(
    ("symbols", "settings"),
    [
        (CHINESE, {}),
        (CHINESE, {"method": "bp"}),
        (MARKS, {}),
        (ODD, {}),
        (ARITHMETIC, {}),
        (ARITHMETIC, {"base": "digits"}),
        (ARITHMETIC, {"base": "digits", "method": "bp"}),
    ],
)
def test_five_examples_each_are_enough_for_symbols_and_whole_lines(symbols, settings):
    model, rng = load_taught(taught_set(symbols, **settings)), np.random.default_rng(1)
    choices = [*symbols, *("0123456789" if "base" in settings else "")]
    assert share_sure_and_right(model, choices * 3, rng) >= 0.9
    assert share_sure_and_right(model, ["".join(rng.choice(choices, 4)) for _ in range(20)], rng) >= 0.8


def test_a_taught_minus_does_not_cast_doubt_on_the_bar_of_a_five():
    model, rng = load_taught(taught_set(ARITHMETIC, base="digits")), np.random.default_rng(1)
    five = "12,2 6,44! 32,36 58,58 46,92 20,100 0,86 | 16,2 70,0"
    assert [inkdigit.read(hand.write(five, rng), model=model).value for _ in range(10)] == [5] * 10


def test_a_mark_unlike_any_taught_symbol_is_unsure(chinese):
    rng = np.random.default_rng(2)
    ticks = load_taught(taught_set("✓", each=1))
    for model in (chinese, ticks):
        assert {inkdigit.read(write(digit, rng), model=model).status for digit in "0358"} == {"unsure"}
        assert sum(inkdigit.read(doodle(rng), model=model).status == "ok" for _ in range(50)) <= 2


def test_a_symbol_drawn_backwards_or_pictured_is_still_that_symbol(chinese):
    rng = np.random.default_rng(3)
    backwards = [stroke[::-1] for stroke in write("五十七", rng)[::-1]]
    assert inkdigit.read(backwards, model=chinese).text == "五十七"
    pictured = glyphs_of(CHINESE, rng) * np.float32([1, 0, 0])
    assert [chinese.labels[best] for best in chinese.probabilities(pictured).argmax(axis=1)] == list(CHINESE)


@pytest.mark.parametrize("label", ["007", "=1+1", "<b>", "__proto__", "نعم", "👩‍🏫", "²", "1e5"])
def test_any_label_comes_back_as_the_same_text(label):
    taught = taught_set("✓", each=2)
    for example in taught["examples"]:
        example["label"] = label
    reading = inkdigit.read(write("✓", np.random.default_rng(1)), model=taught)
    assert (reading.status, reading.text) == ("ok", label)
    assert reading.value == (7 if label == "007" else None)


def test_probabilities_sum_to_one_whatever_the_order_of_the_examples(chinese):
    taught = taught_set(CHINESE)
    taught["examples"].reverse()
    glyphs = np.concatenate([glyphs_of("三九8✓", np.random.default_rng(4)), np.zeros((1, 28, 28, 3), "f")])
    chances = chinese.probabilities(glyphs)
    np.testing.assert_allclose(chances.sum(axis=1), 1)
    np.testing.assert_allclose(load_taught(taught).probabilities(glyphs), chances, atol=1e-4)


def test_distances_by_label_agree_with_a_plain_loop():
    query, *examples = embed(glyphs_of("五五五五六六八", np.random.default_rng(5)) * np.float32([1, 0, 0]))
    examples, classes = np.array(examples), np.array([0, 0, 0, 1, 1, 2])
    found = memory.Memory(examples, classes, 4).distances(query[None])

    def far(first, second):
        return (1 + memory._SHAPE_FOR_PEN) * ((first - second) ** 2).sum()

    for label in range(3):
        own = examples[classes == label]
        squares = np.array([far(query, example) for example in own])
        weights = squares**-2 / (squares**-2).sum()
        blend = np.average(own, axis=0, weights=weights)
        scatter = weights @ [far(blend, example) for example in own]
        expected = [*sorted([*squares, np.inf])[:2], far(query, blend), scatter, 1 / (weights @ weights)]
        assert [table[0, label] for table in found] == pytest.approx(expected, rel=0.01, abs=2e-4)
    assert found.nearest[0, 3] == np.inf


def test_a_glyph_must_be_closer_among_common_shapes_and_to_a_steady_hand():
    def odds(*, scatter=0.02, crowding=0.1):
        distances = memory.Distances(*np.array([0.15, 0.2, 0.12, scatter, 3]).reshape(5, 1, 1))
        return evidence.fitted().odds_of_symbols(distances, np.array([[crowding]])).item()

    assert odds() > 1
    assert max(odds(scatter=0.002), odds(crowding=0.05)) < 0.6 * odds()
    assert odds(scatter=0.002, crowding=0.05) < 1


def test_leaving_an_example_out_equals_never_having_taught_it():
    taught = taught_set("六八九", each=3)
    whole = load_taught(taught)
    left_out = sets.to_glyphs([sets.parse_example(taught["examples"].pop(4), 1)])
    expected = load_taught(taught).probabilities(left_out)
    np.testing.assert_allclose(whole.probabilities(left_out, np.array([4])), expected, rtol=0.01)


def test_the_self_test_names_a_mislabelled_example():
    taught = taught_set("✓✗")
    taught["examples"][0]["label"] = "✗"
    examples = dict(enumerate(sets.parse_set(taught)[1]))
    mistakes = finish(leave_one_out(load_taught(taught), examples))
    assert mistakes.answers[0] == "✓"
    assert ("✗", "✓", 1) in mistakes.confusions
    assert not mistakes.answers.keys() & set(range(5, 10))


def test_the_networks_loss_falls_and_noise_keeps_it_higher(chinese):
    quiet, noisy = ([step["loss"] for step in learning.train_network(chinese, noise)] for noise in (0, 0.5))
    assert quiet[-1] < quiet[0] / 10
    assert quiet[-1] < noisy[-1] < noisy[0] / 2
    assert [step["loss"] for step in learning.train_network(chinese, 0.5)] == noisy
