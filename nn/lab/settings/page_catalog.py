"""The pages of the Python tab. Most start from a file in its folder."""

GIVEN = "given"  # the page for code from a link or a file
MOST_CODE = 50_000  # characters

EXERCISE_PAGES = {
    "perceptron": "The perceptron rule",
    "forward": "A forward pass",
    "softmax": "Softmax and cross-entropy",
    "backprop": "Backpropagation",
    "momentum": "Momentum",
    "adam": "Adam",
}
PART_PAGES = {  # and the function that each is for
    "activation": "activation",
    "loss": "loss",
    "optimizer": "step",
    "features": "features",
    "dataset": "dataset",
}
PAGE_GROUPS = {
    "": {"experiment": "This experiment", "look": "Look around", GIVEN: "Someone else’s code"},
    "Your own": {name: f"Your {name}" for name in PART_PAGES},
    "Build it yourself": {
        name: f"{number}. {title}" for number, (name, title) in enumerate(EXERCISE_PAGES.items(), 1)
    },
}
