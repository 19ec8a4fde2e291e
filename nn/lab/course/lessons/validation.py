"""Validation rows, early stopping and dropout."""

from nn.lab.course.steps import Guess, Scene, Step, lowest, result
from nn.lab.ui.formats import number

_NOISY = (
    "dataset=moons&noise=0.25&size=300&split=40&validation=40&layers=32,32&activation=relu"
    "&rate=0.01&batch=20&epochs=300"
)


def _warns(scene: Scene) -> str:
    run, (epoch, least) = scene.run, lowest(scene.run, "validation")
    last = result(run, "validation").loss
    if not (epoch < run.epoch / 2 and 1.5 * least < last):
        return ""
    return (
        f"The validation loss was lowest at epoch {epoch:,}, at {number(least)}, and is now "
        f"{number(last)}. That shows when to stop, with no look at the test rows."
    )


def _stops_early(scene: Scene) -> str:
    best, kept = scene.run.now.best, result(scene.run, "test").loss
    last = result(scene.unchanged, "test").loss
    if not (best and scene.run.now.replaced and kept < last):
        return ""
    return (
        f"It went back to epoch {best.epoch:,}. The test rows had no say in that, and they agree: "
        f"their loss is {number(kept)}, against {number(last)} for the last epoch."
    )


def _dropped(scene: Scene) -> str:
    runs = scene.unchanged, scene.run
    train, train_now = (result(run, "train").loss for run in runs)
    held_back, held_back_now = (result(run, "validation").loss for run in runs)
    if not (train_now > train and held_back_now < held_back):
        return ""
    return (
        f"The training loss is higher, {number(train_now)} against {number(train)}, and the "
        f"validation loss is lower, {number(held_back_now)} against {number(held_back)}. It is "
        "harder to learn noise by heart."
    )


STEPS = (
    Step(
        _NOISY,
        "If you choose by the test score, it is no longer a fair test. So here some training rows "
        "are held back to choose by: the validation rows.",
        "Press Train, and watch the dotted curve under Progress.",
        _warns,
        guess=Guess(
            "When will the validation loss be lowest?",
            ("In the first half", "In the second half"),
            right="In the first half",
        ),
    ),
    Step(
        _NOISY,
        "Early stopping keeps the weights of the epoch with the lowest validation loss.",
        "In Settings, open More beside Training, set Keep to Best epoch, and press Train.",
        _stops_early,
        wanted="keep=best",
        compares=True,
    ),
    Step(
        _NOISY,
        "Dropout is another cure. It switches hidden neurons off at random in training, so that "
        "none can count on another.",
        "In Settings, open More beside Training, set Dropout to 0.5, and press Train.",
        _dropped,
        wanted="dropout=0.5",
        guess=Guess(
            "Which final loss will dropout lower?",
            ("Training", "Validation", "Both"),
            right="Validation",
        ),
        compares=True,
    ),
)
