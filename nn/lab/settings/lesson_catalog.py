"""The lessons, in their order. Each is a file in course/lessons."""

WEEKS = {
    "One neuron, and then a layer": {
        "perceptron": "A perceptron learns a line",
        "xor": "A perceptron cannot learn XOR",
        "hidden": "A hidden layer can",
    },
    "How it learns": {
        "composition": "A network is a composition of functions",
        "descent": "Gradient descent and the learning rate",
        "backprop": "One step of backpropagation by hand",
    },
    "Doing well on new data": {
        "overfitting": "Overfitting, and what a penalty does",
        "validation": "Validation, early stopping and dropout",
        "rare": "Rare classes and thresholds",
    },
    "Deeper, larger, and your own": {
        "vanishing": "Vanishing gradients and starting weights",
        "digits": "Reading handwriting",
        "writing": "Writing your own network",
    },
}
LESSONS = {name: title for week in WEEKS.values() for name, title in week.items()}
