"""The lessons, as data. A step sets the page up from a link, asks for something, and watches."""

from dataclasses import dataclass
from typing import NamedTuple

from nn.lab.settings.worksheet import EXAMPLES, WorksheetKind


@dataclass(frozen=True)
class Step:
    link: str  # empty, to go on from the step before
    text: str
    ask: str
    until: tuple[str, ...]  # all of these have to be among the `facts` of what is on the page
    then: str
    tab: str = ""
    view: str = ""  # the element to scroll to, if not the top of the tab


class Lesson(NamedTuple):
    title: str
    steps: tuple[Step, ...]


def _sheet(name: str) -> str:
    return f"worksheet={WorksheetKind().write(EXAMPLES[name][1])}"


_PLAIN = "model=perceptron&split=100"
RECIPE = (
    "dataset=xor&split=100&layers=2&output=tanh&bias=hidden&init=classic&optimizer=lagged"
    "&rate=0.5&batch=1&shuffle=0&epochs=100"
)
_NOISY = "dataset=moons&noise=0.25&size=120&split=50&sample=10&layers=24,24&rate=0.01&epochs=600"

LESSONS = {
    "perceptron": Lesson("A perceptron learns a line", (
        Step(
            f"dataset=separable&{_PLAIN}&bias=none&shuffle=0",
            "A perceptron weighs its inputs, adds them up, and answers 1 if the sum is above zero. "
            "Its weights start at zero, and it changes them only when it is wrong.",
            "Under Network, press Next mistake, and then look at the main plot.",
            ("corrected",),
            "It added a little of the circled point to its weights, and a line appeared.",
        ),
        Step(
            f"dataset=separable&{_PLAIN}&bias=none&shuffle=0",
            "If some line separates the classes, these corrections are certain to find one.",
            "Press Train.", ("converged",),
            "It has converged: a whole pass with no mistake, and all 200 points are right.",
        ),
        Step(
            f"dataset=and&{_PLAIN}&bias=none&epochs=20",
            "A line can separate AND too. But with no bias the sum at (0, 0) is zero whatever the "
            "weights, so the line is pinned to the origin.",
            "Press Train.", ("done",),
            "It swings round the origin and never gets them all right.",
        ),
        Step(
            f"dataset=and&{_PLAIN}&bias=none",
            "A bias is a number added to the sum. It lets the line slide away from the origin.",
            "In Settings, open More beside Model, set Biases to Every layer, and press Train.",
            ("converged", "dataset=and"),
            "The bias has gone negative: one input is not enough to outweigh it, but two are.",
        ),
    )),
    "xor": Lesson("A perceptron cannot learn XOR", (
        Step(
            f"dataset=xor&{_PLAIN}&epochs=20",
            "XOR is 1 when exactly one input is on, so each class sits on a diagonal.",
            "Press Train, and watch the mistakes under Progress.", ("done", "dataset=xor"),
            "They never reach zero. Mending one corner breaks another, for ever.",
        ),
        Step(
            f"dataset=xor&{_PLAIN}&noise=0",
            "Could you do better by hand? The boxes under Network hold its bias and weights.",
            "Type 1 for both weights and −0.5 for the bias.", ("edited", "75% right"),
            "Three corners of four, and no line does better: the diagonals cross in the middle, "
            "and that point cannot be on both sides.",
        ),
        Step(
            f"dataset=xor&{_PLAIN}",
            "The limit is the straight line, not the rule. Give it a better view of the data.",
            "Under Network, open Inputs, switch on x₁x₂, and press Train.",
            ("converged", "dataset=xor"),
            "Solved, but you had to invent that input. A hidden layer invents its own.",
        ),
    )),
    "hidden": Lesson("A hidden layer can", (
        Step(
            RECIPE,
            "This is the classic recipe: two hidden tanh neurons, trained by backpropagation on "
            "one point at a time.",
            "Press Train.", ("done", "100% right"),
            "Each hidden neuron draws one line, and the output combines the two.",
        ),
        Step(
            f"{RECIPE}&at=100",
            "The output is still a single neuron, which can only draw a line. How does it manage?",
            "Above the main plot, open View and change Space to After layer 1.", ("space=1",),
            "The hidden layer has folded the plane, and here a straight line does the job.",
        ),
        Step(
            RECIPE.replace("init=classic", "init=constant"),
            "Starting weights are random for a reason. Here they are all the same.",
            "Press Train, and compare the two hidden neurons.", ("done", "init=constant"),
            "Equal weights get equal updates, so the two stay twins and XOR stays unsolved.",
        ),
        Step(
            RECIPE,
            "Random weights are no guarantee either. One run proves little.",
            "Under Compare, press Run 20 seeds. It takes about half a minute.", ("compared",),
            "Most seeds succeed, about five in six over many runs, and the others get stuck.",
            tab="compare", view="sweeps",
        ),
    )),
    "composition": Lesson("A network is a composition of functions", (
        Step(
            _sheet("composition"),
            "A layer is a function. This first one takes three numbers, (1, 2, 3), and gives four.",
            "Press Next stage until you reach Activations 1.", ("stage Activations 1",),
            "Four weighted sums, each squashed by a sigmoid: 0.8581, 0.8455, 0.9427 and 0.6682.",
            tab="steps", view="working",
        ),
        Step(
            "",
            "The second layer takes those four and gives two. It never sees the inputs.",
            "Go on to the stage called Output.", ("stage Output",),
            "0.5392 and 0.301. The network is second(first(x)); in Python, first >> second.",
            tab="steps", view="working",
        ),
        Step(
            "",
            "Composing only gains something if the functions bend.",
            "Set both layers' activation to Linear.", ("linear worksheet",),
            "Now it is a sum of sums, which one layer could compute alone. The sigmoids were what "
            "made depth worth having.",
            tab="steps", view="textbook",
        ),
    )),
    "backprop": Lesson("One step of backpropagation by hand", (
        Step(
            _sheet("mazur"),
            "This is Matt Mazur's example. The inputs are 0.05 and 0.1, and the outputs should be "
            "0.01 and 0.99. Follow along with a calculator.",
            "Press Next stage until you reach Loss.", ("stage Loss",),
            "The outputs are 0.7514 and 0.7729, for a loss of 0.2984.",
            tab="steps", view="working",
        ),
        Step(
            "",
            "Now backwards. A neuron's delta says how the loss would change with its sum. A hidden "
            "neuron gets its own from the deltas that it feeds.",
            "Go through Deltas 2 and Deltas 1 to Gradients.", ("stage Gradients",),
            "Each gradient is a delta times an input. For the output layer's first weight it is "
            "0.1385 × 0.5933 = 0.0822.",
            tab="steps", view="working",
        ),
        Step(
            "",
            "Each weight moves against its gradient: that one goes from 0.4 to 0.4 − 0.5 × 0.0822.",
            "Look at Update, and then press Apply this update.", ("updated",),
            "That weight became 0.3589, and the next update starts from a loss of 0.291. Training "
            "is this, over and over.",
            tab="steps", view="working",
        ),
    )),
    "overfitting": Lesson("Overfitting, and what a penalty does", (
        Step(
            _NOISY,
            "Here are 60 noisy training points, and a network with room to learn each by heart. "
            "The hollow points are held out.",
            "Press Train, and watch both curves under Progress.", ("done", "l2=0"),
            "It twists round the noise until every training point is right. The test loss climbs.",
        ),
        Step(
            f"{_NOISY}&at=600",
            "Keep this run, to measure the cure against.",
            "Under Compare, press Pin this run.", ("pinned",),
            "Its test curve now stays under Progress, whatever you train next.",
            tab="compare",
        ),
        Step(
            _NOISY,
            "Twists need large weights. An L2 penalty charges for them, so only those that many "
            "points agree on are worth keeping.",
            "In Settings, open More beside Training, set L2 penalty to 0.003, and press Train.",
            ("done", "l2=0.003"),
            "Smoother: it gives up on stray training points, and does better on held-out ones.",
        ),
    )),
    "digits": Lesson("Reading handwriting", (
        Step(
            "dataset=mnist",
            "To a network, a picture is a row of numbers: here 784 pixels. It has 10,000 digits to "
            "learn from, and an output for each of the ten.",
            "Press Train.", ("done", "dataset=mnist"),
            "It reads about 95 in 100 of the digits that it has never seen.",
        ),
        Step(
            "",
            "Your drawing is scaled and centred as those digits were, and then shown to it.",
            "Draw a digit on the pad.", ("drew",),
            "The bars are its ten outputs, and they add up to 100%. It has to pick one, even for "
            "a scribble.",
        ),
        Step(
            "",
            "One score hides which digits it finds hard.",
            "Open the Evaluate tab.", ("tab evaluate",),
            "The diagonal counts right answers, and the rest shows what is taken for what. Below "
            "are the patterns that its neurons look for, which nobody designed.",
        ),
    )),
}  # fmt: skip
