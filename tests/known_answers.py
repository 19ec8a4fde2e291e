"""Published values that the library must reproduce. Only NumPy, so Pyodide can run them too."""

from dataclasses import replace

import numpy as np

import nn
from nn import recipes

PATTERNS = [[0, 0], [0, 1], [1, 0], [1, 1]]
XOR = [0, 1, 1, 0]


def close(actual, expected, tolerance=1e-12):
    assert np.shape(actual) == np.shape(expected), (actual, expected)
    assert np.abs(np.subtract(actual, expected)).max() <= tolerance, (actual, expected)


def matrix(layer):
    return np.column_stack([layer.bias, layer.weights])


def xor_by_backprop(hidden, output, epochs):
    start = nn.Layer.from_matrix(hidden, nn.tanh) >> nn.Layer([output], None, nn.tanh)
    recipe = replace(recipes.backprop_xor(), network=start, inputs=PATTERNS, targets=XOR)
    return replace(recipe, epochs=epochs).fit()


def corrections(answers, epochs, bias=True, rate=1):
    """The perceptron's last network, and the pass in which each correction fell."""
    start = nn.perceptron(2, bias=bias)
    updates = list(nn.train(start, PATTERNS, answers, nn.perceptron_loss, nn.sgd(rate), 1, epochs))
    return updates[-1].network, [(u.seen + 3) // 4 for u in updates if u.deltas[0].any()]


def check_composition():
    net = recipes.composed_network()
    hidden = [0.8581489350995123, 0.8455347349164652, 0.9426758241011313, 0.6681877721681662]
    close(net.layers[0]([1, 2, 3]), hidden)
    close(net([1, 2, 3]), [0.5392375631951387, 0.3009608905087809])


def check_perceptron_separates_in_two_passes():
    for seed in range(50):
        recipe = recipes.perceptron_separable(seed)
        close(recipe.fit()(recipe.inputs)[:, 0], recipe.targets)


def check_one_pass_makes_one_update_and_is_right_by_luck():
    right = 0
    for seed in range(100):
        updates = list(replace(recipes.perceptron_separable(seed), epochs=1).train())
        assert sum(update.change.any() for update in updates) == 1
        right += updates[-1].network([0, 1, 0])[0] == 0
    assert 35 <= right <= 65  # a half, within three standard deviations


def check_perceptron_answers_zero_to_xor():
    close(recipes.perceptron_xor().fit()(PATTERNS)[:, 0], [0, 0, 0, 0])


def check_and_and_nand():
    for answers, expected, count in ([0, 0, 0, 1], [-2, 2, 1], 10), ([1, 1, 1, 0], [3, -2, -1], 11):
        net, passes = corrections(answers, epochs=20)
        close(matrix(net.layers[0]), [expected])
        assert len(passes) == count
        assert set(passes) == {1, 2, 3, 4, 5}


def check_xor_and_biasless_and_never_have_a_clean_pass():
    assert set(corrections(XOR, epochs=200)[1]) == set(range(1, 201))
    assert set(corrections([0, 0, 0, 1], epochs=200, bias=False)[1]) == set(range(1, 201))


def check_rate_only_scales_a_perceptron():
    slow, slow_passes = corrections([0, 0, 0, 1], epochs=10, rate=0.125)
    fast, fast_passes = corrections([0, 0, 0, 1], epochs=10, rate=4)
    assert slow_passes == fast_passes
    close(slow.parameters * 32, fast.parameters)


def check_backprop_after_one_pass():
    net = xor_by_backprop([[0.1, 0.2, -0.1], [-0.2, 0.15, 0.05]], [1.5, -1.0], epochs=1)
    h1 = [0.8498227498559416, 0.20880978296512961, 0.9023867503664351]
    h2 = [-0.7239760552574602, 0.14437951859521905, -0.631454139036181]
    close(matrix(net.layers[0]), [h1, h2])
    close(net.layers[1].weights, [[1.313657614052551, -0.9540617663006216]])


def check_backprop_after_a_hundred_passes():
    net = xor_by_backprop([[0.1, 0.2, -0.1], [-0.2, 0.15, 0.05]], [1.5, -1.0], epochs=100)
    h1 = [-1.2045451510176264, 2.6557507190815755, 2.6243288135181926]
    h2 = [1.012133044083739, -1.204626020873149, -1.129494887749554]
    close(matrix(net.layers[0]), [h1, h2])
    close(net.layers[1].weights, [[1.7466629636883477, 2.0598809763558807]])
    outputs = [0.12008472407265587, 0.8650584776533569, 0.8252961889479764, -0.040809918536858114]
    close(net(PATTERNS)[:, 0], outputs)


def check_equal_weights_stay_twins():
    net = xor_by_backprop([[0.2] * 3] * 2, [2.0, 2.0], epochs=100)
    close(matrix(net.layers[0]), [[0.0533988977036768, 1.3688740367435133, 1.4941979242297103]] * 2)
    close(net.layers[1].weights, [[0.48844504283704127] * 2])
    assert nn.evaluate(net, PATTERNS, XOR).mistakes > 0


def check_mazur():
    hidden = nn.Layer([[0.15, 0.20], [0.25, 0.30]], [0.35, 0.35], nn.sigmoid)
    net = hidden >> nn.Layer([[0.40, 0.45], [0.50, 0.55]], [0.60, 0.60], nn.sigmoid)
    sample = [0.05, 0.10], [0.01, 0.99]
    close(net(sample[0]), [0.7513650695523157, 0.7729284653214625])
    close(nn.evaluate(net, *sample).loss, 0.2983711087600027)
    frozen = nn.fit(net, *sample, optimizer=nn.freeze(nn.sgd(0.5), net.is_bias), epochs=1)
    first = [0.1497807161327628, 0.19956143226552567, 0.24975114363236958, 0.29950228726473915]
    second = [0.35891647971788465, 0.4086661860762334, 0.5113012702387375, 0.5613701211079891]
    close(frozen.parameters[~net.is_bias], first + second)
    close(nn.evaluate(frozen, *sample).loss, 0.29102777369359933)
    trained = nn.fit(net, *sample, optimizer=nn.sgd(0.5), epochs=1)
    close(nn.evaluate(trained, *sample).loss, 0.28047144679143016)


def check_first_step_of_adam():
    adam = nn.adam(0.001)
    close(adam.update(np.ones(1), adam.init(np.zeros(1)))[0], [-0.001], tolerance=2e-11)  # ε


def check_l2_shrinks_weights_only_at_any_batch_size():
    net = nn.Layer([[1.0]], [1.0], nn.identity)
    for size in (1, 2, 7):
        x, t = np.zeros((size, 1)), np.ones(size)
        after = nn.fit(net, x, t, optimizer=nn.sgd(0.1), batch_size=size, epochs=1, l2=0.5)
        close(after.parameters, [0.95, 1.0])


def check_softmax_on_extreme_sums():
    net = nn.Layer(np.eye(3), None, nn.softmax)
    sums, targets = [[-431, 279, 427], [-1000, -1000, -1000]], nn.one_hot([0, 0], 3)
    (update,) = nn.train(net, sums, targets, nn.cross_entropy, batch_size=2, epochs=1)
    close(nn.cross_entropy.terms(nn.softmax, update.passes[0], targets)[0].sum(), 858)
    close(update.deltas[0][0], [-1, 0, 1])
    close(update.passes[0].outputs[1], [1 / 3] * 3)


def check_sigmoid_on_extreme_sums():
    with np.errstate(over="raise", invalid="raise", divide="raise"):
        assert nn.sigmoid.apply(np.array([1000.0, -1000.0])).tolist() == [1, 0]


CHECKS = {name: check for name, check in globals().items() if name.startswith("check_")}
