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
PAGE_GROUPS = {
    "": {"experiment": "This experiment", "look": "Look around", GIVEN: "Someone else’s code"},
    "Your own": {
        "activation": "Your activation",
        "loss": "Your loss",
        "optimizer": "Your optimizer",
        "features": "Your features",
        "dataset": "Your dataset",
    },
    "Build it yourself": {
        name: f"{number}. {title}" for number, (name, title) in enumerate(EXERCISE_PAGES.items(), 1)
    },
}
