"""A teacher and some students, without a browser."""

import csv
import io

from visit import File, Visit

from nn.lab.settings.hand_ins import packed, unpacked

ASSIGNMENT = (
    "assignment=Moons&goal=80&most_neurons=6&most_epochs=20&question=Why%3F"
    "&dataset=moons&size=100&layers=4&rate=0.05&epochs=10&hide=training,weights"
)
SITE = "https://school.example/lab/"


def student(name, assignment=ASSIGNMENT):
    return Visit(assignment).do("name", "", name)


def handed_in(visit):
    return SITE + visit.do("hand_in").elements["hand-in-link"]["value"]


def altered(link, run="", **fields):
    """As a student could make it who has read this project's source."""
    hand_in = unpacked(link.partition("=")[2])
    return f"{SITE}#handin={packed(hand_in._replace(run=f'{hand_in.run}&{run}', **fields))}"


def marking(links, assignment=ASSIGNMENT):
    return Visit(assignment).do("mark").do("marking.paste", "", File("\n".join(links)))


def marks_of(teacher):
    data = teacher.do("marking.download").downloads["marks.csv"]
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))
