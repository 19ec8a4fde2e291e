"""Solutions of the exercises as students might write them, and slips to make in the first."""

RIGHT = {
    "perceptron": [
        """def perceptron_rule(w, b, x, t, rate):
    output = 1 if w @ x + b > 0 else 0
    error = t - output
    return w + rate * error * x, b + rate * error""",
        """def perceptron_rule(w, b, x, t, rate):
    if (sum(wi * xi for wi, xi in zip(w, x)) + b > 0) != t:
        sign = 1 if t else -1
        w += sign * rate * x
        b += sign * rate
    return w, b""",
        """def perceptron_rule(w, b, x, t, rate):
    both, inputs = np.append(w, b), np.append(x, 1)
    both = both + rate * (t - np.heaviside(np.dot(both, inputs), 0)) * inputs
    return [list(both[:-1]), both[-1]]""",
    ],
    "forward": [
        """def forward(layers, X):
    outputs, A = [], X
    for number, (W, b) in enumerate(layers, start=1):
        Z = A @ W.T + b
        A = np.tanh(Z) if number < len(layers) else 1 / (1 + np.exp(-Z))
        outputs.append(A)
    return outputs""",
        """def forward(layers, X):
    (W, b), *rest = layers
    Z = (W @ X.T).T + b
    return [np.tanh(Z), *forward(rest, np.tanh(Z))] if rest else [0.5 + 0.5 * np.tanh(Z / 2)]""",
        """import math
def forward(layers, X):
    out = []
    for i, (W, b) in enumerate(layers):
        f = math.tanh if i < len(layers) - 1 else lambda z: 1 / (1 + math.exp(-z))
        X = [[f(sum(p * q for p, q in zip(w, row)) + c) for w, c in zip(W, b)] for row in X]
        out.append(X)
    return tuple(out)""",
    ],
    "softmax": [
        """def softmax(Z):
    E = np.exp(Z - Z.max(axis=1, keepdims=True))
    return E / E.sum(axis=1, keepdims=True)
def cross_entropy(P, T):
    return -np.sum(T * np.log(P)) / len(P)""",
        """def softmax(Z):
    return np.exp(Z - np.logaddexp.reduce(Z, axis=1)[:, None])
def cross_entropy(P, T):
    return -np.log(P[np.arange(len(P)), T.argmax(axis=1)]).mean()""",
        """def softmax(Z):
    return [np.exp(z - max(z)) / sum(np.exp(z - max(z))) for z in Z]
def cross_entropy(P, T):
    return float(np.mean([-t @ np.log(p + 1e-12) for p, t in zip(P, T)]))""",
    ],
    "backprop": [
        """def backward(layers, X, T):
    A = [X]
    for W, b in layers[:-1]:
        A.append(np.tanh(A[-1] @ W.T + b))
    W, b = layers[-1]
    delta = 1 / (1 + np.exp(-(A[-1] @ W.T + b))) - T
    gradients = []
    for i in reversed(range(len(layers))):
        W, b = layers[i]
        gradients.insert(0, (delta.T @ A[i] / len(X), delta.mean(axis=0)))
        delta = (delta @ W) * (1 - A[i] ** 2)
    return gradients""",
        """def backward(layers, X, T):
    total = [[0 * W, 0 * b] for W, b in layers]
    for x, t in zip(X, T):
        a = [x]
        for W, b in layers:
            z = W @ a[-1] + b
            a.append(np.tanh(z))
        d = 1 / (1 + np.exp(-z)) - t
        for i in range(len(layers) - 1, -1, -1):
            total[i][0] += np.outer(d, a[i]) / len(X)
            total[i][1] += d / len(X)
            d = layers[i][0].T @ d * (1 - a[i] ** 2)
    return total""",
        """def backward(layers, X, T):
    def down(i, A):
        W, b = layers[i]
        Z = np.einsum("si,ui->su", A, W) + b
        if i == len(layers) - 1:
            D, later = (1 / (1 + np.exp(-Z)) - T) / len(X), []
        else:
            blame, later = down(i + 1, np.tanh(Z))
            D = blame / np.cosh(Z) ** 2
        return D @ W, [((A.T @ D).T, D.sum(0))] + later
    return down(0, X)[1]""",
    ],
    "momentum": [
        """def step(gradient, memory, rate):
    v = 0.9 * memory.get("v", 0) + gradient
    memory["v"] = v
    return -rate * v""",
        """def step(g, memory, rate):
    if not memory:
        memory["change"] = np.zeros(len(g))
    memory["change"] *= 0.9
    memory["change"] -= rate * g
    return memory["change"]""",
        """def step(g, state, lr):
    state.update(speed=g + 9 * state.get("speed", 0.0) / 10)
    return [-lr * each for each in state["speed"]]""",
    ],
    "adam": [
        """def step(gradient, memory, rate):
    n = memory.get("n", 0) + 1
    m = 0.9 * memory.get("m", 0) + 0.1 * gradient
    v = 0.999 * memory.get("v", 0) + 0.001 * gradient**2
    memory.update(n=n, m=m, v=v)
    M, V = m / (1 - 0.9**n), v / (1 - 0.999**n)
    return -rate * M / (np.sqrt(V) + 1e-8)""",
        """def step(g, s, rate):
    s["t"] = s.get("t", np.int64(0)) + 1
    s["m"] = s.get("m", 0) + (g - s.get("m", 0)) / 10
    s["v"] = s.get("v", 0) + (g * g - s.get("v", 0)) / 1000
    size = rate * (1 - 0.999 ** s["t"]) ** 0.5 / (1 - 0.9 ** s["t"])
    return -size * s["m"] / (s["v"] ** 0.5 + 1e-10)""",
        """def step(g, memory, rate):
    old = memory.get("all", np.zeros((4, len(g))))
    decays = np.array([[0.9], [0.999], [0.9], [0.999]])
    new = old * decays + (1 - decays) * [g, g**2, g**0, g**0]
    memory["all"] = new
    return -rate * (new[0] / new[2]) / (np.sqrt(new[1] / new[3]) + 1e-8)""",
    ],
}

# exercise, what is replaced, by what, and a piece of what Check must say
SLIPS = [
    ("perceptron", "t - output", "output - t", "sign is wrong"),
    ("perceptron", "b + rate * error", "b", "bias is forgotten: it learns"),
    ("perceptron", "w @ x + b", "w @ x", "forgotten in the sum"),
    ("perceptron", "rate * error", "error", "rate is missing"),
    ("perceptron", "1 if w @ x + b > 0 else 0", "w @ x + b", "the sum itself"),
    ("perceptron", ", b + rate * error", "", "two things, w and b"),
    ("forward", "W.T", "W", "transpose is missing"),
    ("forward", "A @ W.T", "W @ A", "A is (5, 3)"),
    ("forward", " + b", "", "bias is forgotten"),
    ("forward", " + b", " - b", "wrong sign"),
    ("forward", "np.tanh(Z)", "Z", "tanh is missing"),
    ("forward", "1 / (1 + np.exp(-Z))", "Z", "In layer 2 of 2, the output[0, 0] is"),
    ("forward", "1 / (1 + np.exp(-Z))", "np.tanh(Z)", "needs the sigmoid"),
    ("forward", "number < len(layers)", "False", "needs tanh"),
    ("forward", "exp(-Z)", "exp(Z)", "sign is wrong in the sigmoid"),
    ("forward", "Z = A @", "Z = X @", "Every layer is given X"),
    ("forward", "return outputs", "return A", "a list, with each layer"),
    ("softmax", "E.sum(axis=1, keepdims=True)", "E.sum()", "whole batch"),
    ("softmax", "E.sum(axis=1, keepdims=True)", "E.sum(axis=1)", "keepdims"),
    ("softmax", "axis=1", "axis=0", "axis is wrong"),
    ("softmax", " - Z.max(axis=1, keepdims=True)", "", "overflows"),
    ("softmax", "np.exp(Z - Z.max(axis=1, keepdims=True))", "np.exp(-Z)", "sign is wrong"),
    ("softmax", "-np.sum", "np.sum", "sign is wrong"),
    ("softmax", " / len(P)", "", "mean is missing"),
    ("softmax", ") / len(P)", ", axis=1)", "mean is missing"),
    ("softmax", "len(P)", "P.size", "not over the classes"),
    ("softmax", "np.log(P)", "np.log2(P)", "natural logarithm"),
    ("backprop", "gradients = []", "gradients, delta = [], -delta", "sign is wrong"),
    ("backprop", " / len(X)", "", "mean is missing"),
    ("backprop", "delta.mean(axis=0)", "delta.sum(axis=0)", "missing from db"),
    ("backprop", "delta.mean(axis=0)", "0 * b", "bias is forgotten"),
    ("backprop", "delta.T @ A[i]", "A[i].T @ delta", "transpose"),
    ("backprop", "delta @ W)", "delta @ W.T)", "transpose is too many"),
    ("backprop", " * (1 - A[i] ** 2)", "", "In layer 1 of 2, dW[0, 0] is"),
    ("backprop", " * (1 - A[i] ** 2)", "", "slope of tanh is missing"),
    ("backprop", "A[i] ** 2", "np.tanh(A[i]) ** 2", "taken twice"),
    ("backprop", "(1 - A[i] ** 2)", "A[i] * (1 - A[i])", "sigmoid's slope"),
    ("backprop", "return gradients", "return gradients[::-1]", "backwards"),
    ("momentum", "-rate", "rate", "sign is wrong"),
    ("momentum", "-rate * v", "-v", "rate is missing"),
    ("momentum", 'memory["v"] = v', "pass", "At update 2"),
    ("momentum", 'memory["v"] = v', "pass", "forgotten between updates"),
    ("momentum", "+ gradient", "+ 0.1 * gradient", "running mean"),
    ("momentum", 'memory["v"] = v', 'memory["v"] = gradient', "last gradient"),
    ("adam", "-rate", "rate", "sign is wrong"),
    ("adam", "m / (1 - 0.9**n), v / (1 - 0.999**n)", "m, v", "correction is forgotten"),
    ("adam", "np.sqrt(V)", "V", "square root"),
    ("adam", "memory.update(n=n, m=m, v=v)", "pass", "m, v and n are forgotten"),
    ("adam", "n=n, m=m, v=v", "n=n", "m and v are forgotten"),
    ("adam", "n=n, m=m", "m=m", "n stays at 1"),
    ("adam", "gradient**2", "gradient", "NaN"),
]  # fmt: skip

TANH = "def activation(z):\n    return np.tanh(z)\n"
SOFTSIGN = "def activation(z):\n    return z / (1 + abs(z))\n"
