"""Yuan and Song (2007): does training with noise make a network read noisy Roman numerals better?"""

from argparse import Namespace

import numpy as np
from matplotlib.figure import Figure

from inkdigit.host.reproduce.report import Report, new_plot
from inkdigit.methods.roman_lab import COLUMNS, ROWS, Experiment, Step, add_noise, error_rates, templates
from inkdigit.nn.arrays import Array

SIGMAS = (0.1, 0.14, 0.18, 0.22, 0.26, 0.3, 0.35, 0.4, 0.45, 0.5)
COPIES = 1000
READERS = {"clean": "Clean-trained", "noisy": "Noise-trained", "limit": "Nearest template"}
PHASES = ("Clean", "Ten noisy rounds", "Clean again")
PUBLISHED = {0.18: ("about 0%", "about 0%"), 0.3: ("under 2%", "under 2%"), 0.4: ("6%", "3%")}


def run(options: Namespace) -> None:
    report = Report(options.out, "roman", "Roman numerals under noise")
    experiments = [Experiment(templates(), options.seed + index) for index in range(options.networks)]
    histories = [list(experiment.train()) for experiment in experiments]
    trials = [
        [error_rates(one.patterns, one.networks, sigma, COPIES, one.rng) for sigma in SIGMAS]
        for one in experiments
    ]
    errors = {
        reader: np.array([[level[reader] for level in trial] for trial in trials]) for reader in READERS
    }

    def cell(reader: str, sigma: float) -> str:
        rates = errors[reader][:, SIGMAS.index(sigma)]
        return f"{rates.mean():.2%} ± {100 * rates.std():.2f}"

    report.say(
        f"Error, as the mean and standard deviation of {options.networks} networks, "
        f"each tested on {COPIES * len(templates()):,} noisy numerals at every level."
    )
    report.table(
        ["σ", READERS["clean"], "Published", READERS["noisy"], "Published", READERS["limit"]],
        (
            [sigma, cell("clean", sigma), clean, cell("noisy", sigma), noisy, cell("limit", sigma)]
            for sigma, (clean, noisy) in PUBLISHED.items()
        ),
    )
    report.plot("templates", "The ten templates, clean and with noise of σ 0.4", _templates(options.seed))
    report.plot("training", "Error and rate at each step of the three phases", _curves(histories[0]))
    report.plot("noise", "Error against noise for both networks and the limit", _noise(errors))
    report.save()


def _templates(seed: int) -> Figure:
    figure, axes = new_plot(2, len(templates()), size=(8, 1.2))
    figure.set_layout_engine("constrained", wspace=0.08)
    patterns = np.concatenate([templates(), add_noise(templates(), 0.4, np.random.default_rng(seed))])
    for panel, pattern in zip(axes.flat, patterns, strict=True):
        panel.imshow(pattern.reshape(ROWS, COLUMNS), cmap="Greys", vmin=-0.15, vmax=1)
        panel.set_axis_off()
    return figure


def _curves(history: list[Step]) -> Figure:
    figure, axes = new_plot(2, len(PHASES), size=(8, 4))
    for phase, (upper, lower) in enumerate(axes.T):
        steps = [step for step in history if step.phase == phase]
        upper.semilogy([step.error for step in steps], linewidth=1)
        upper.set(title=PHASES[phase], ylabel="" if phase else "summed squared error")
        lower.plot([step.rate for step in steps], color="C1", linewidth=1)
        lower.set(xlabel="step", ylabel="" if phase else "rate")
    return figure


def _noise(errors: dict[str, Array]) -> Figure:
    figure, axes = new_plot()
    for reader, name in READERS.items():
        rates = 100 * errors[reader]
        axes.plot(SIGMAS, rates.mean(axis=0), marker=".", label=name)
        axes.fill_between(SIGMAS, rates.min(axis=0), rates.max(axis=0), alpha=0.15)
    axes.scatter([0.4, 0.4], [6, 3], c=["C0", "C1"], marker="x", label="Published", zorder=3)
    axes.set(xlabel="noise σ", ylabel="error (%)")
    axes.legend(frameon=False)
    return figure
