"""Setting the whole page up from a link: to an experiment, a worksheet or a step of a lesson."""

from nn.lab import links
from nn.lab.catalog import SOURCES
from nn.lab.jobs import Job, fetched
from nn.lab.lessons import LESSONS
from nn.lab.panels.base import Lab, Place


def open_link(lab: Lab, fragment: str) -> Job:
    link, experiment, attention = links.read(fragment), lab.experiment, lab.attention
    place, tab, carries_on = None, "", False
    if link.lesson:
        steps = LESSONS[link.lesson].steps
        place = Place(link.lesson, min(link.part, len(steps)))
        step, within = steps[place.part - 1], bool(lab.place and lab.place.lesson == place.lesson)
        # A step with no link goes on from the one before, and so do steps on one worksheet.
        own = next(each.link for each in reversed(steps[: place.part]) if each.link)
        same_sheet = bool(
            step.tab == "steps"
            and links.read(own).choices["worksheet"] == experiment.settings.worksheet
        )
        carries_on = within and (
            not step.link or (same_sheet and lab.place == (link.lesson, place.part - 1))
        )
        speed = link.choices.get("speed", experiment.settings.speed if lab.place else "normal")
        fragment, tab = f"{own}&speed={speed}", step.tab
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
        lab.orders.append(("scroll", f"panel-{tab}" if tab else "body"))
    lab.place = place
