"""Setting the whole page up: from a link, to an experiment or a lesson; or from a table."""

from dataclasses import replace

from nn.data import TableError
from nn.data.tables import Plan
from nn.data.tables.table import excerpt
from nn.lab import links, own
from nn.lab.catalog import OWN, SOURCES
from nn.lab.choices import choose
from nn.lab.formats import count
from nn.lab.jobs import Job, RefusalError, fetched
from nn.lab.lessons import LESSONS
from nn.lab.panels.base import Lab, OpenTable, Place
from nn.lab.settings import SETTINGS, Effect


def open_link(lab: Lab, fragment: str) -> Job:
    link, experiment, attention = links.read(fragment), lab.experiment, lab.attention
    place, tab, carries_on, view = None, "", False, ""
    if link.lesson:
        steps = LESSONS[link.lesson].steps
        place = Place(link.lesson, min(link.part, len(steps)))
        step, within = steps[place.part - 1], bool(lab.place and lab.place.lesson == place.lesson)
        # A step with no link goes on from the one before, and so do steps on one worksheet.
        latest = next(each.link for each in reversed(steps[: place.part]) if each.link)
        same_sheet = bool(
            step.tab == "steps"
            and links.read(latest).choices["worksheet"] == experiment.settings.worksheet
        )
        carries_on = within and (
            not step.link or (same_sheet and lab.place == (link.lesson, place.part - 1))
        )
        speed = link.choices.get("speed", experiment.settings.speed if lab.place else "normal")
        fragment, tab = f"{latest}&speed={speed}", step.tab
        view = step.view
        if not within:
            lab.pins, lab.trial = {}, None
    if source := SOURCES.get(links.read(fragment).choices.get("dataset", "")):
        yield from fetched(source.file, source.title)
    if not carries_on:
        experiment.open(fragment)
        attention.chosen = attention.weight = None
        lab.links_opened += 1
    tab = "steps" if experiment.settings.worksheet else tab
    if tab or place:
        attention.tab = tab
        lab.orders.append(("scroll", view or (f"panel-{tab}" if tab else "body")))
    lab.place = place


def use_table(lab: Lab, sheet: OpenTable, plan: Plan) -> None:
    e = lab.experiment
    try:
        dataset = plan.dataset(sheet.table)
    except TableError as error:
        raise RefusalError(str(error)) from None
    choices = {key: value for key, value in e.choices.items() if key not in ("x", "y")}
    if e.run.opened:  # those were the model's choices, not the user's
        choices = {k: v for k, v in choices.items() if SETTINGS[k].effect is Effect.VIEW}
    if not (sheet.in_use and e.settings.dataset == OWN):
        choices = choose(choices, "dataset", OWN) | e.awaited
    e.own, e.awaited = own.table_source(excerpt(sheet.upload.name, 40), dataset), {}
    e.use(choices)
    lab.sheet = replace(sheet, plan=plan, in_use=True)
    ignored = len(plan.roles) - len(plan.inputs) - 1
    kind = count(len(dataset.classes), "class", "classes") if dataset.classes else "a number"
    lab.news = (
        f"Predicting {excerpt(dataset.target_name)} ({kind}) from "
        f"{count(len(plan.inputs), 'column')}{f', ignoring {ignored:,}' * bool(ignored)}. "
        + (sheet.table.notes[0] + " " if sheet.table.notes else "")
        + "Check the columns, or press Train."
    )
