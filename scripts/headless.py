"""The lab with no page, for the benchmarks and the fuzzer."""

from nn.lab.session import Session


def opened_at(link: str, replay: bool = True) -> Session:
    session = Session()
    reply = session.tick([("address", "", link)])
    while reply.job or (replay and reply.wait is not None):
        reply = session.tick()
    return session


def perform(session: Session, action: str, target: str = "", value: object = "") -> None:
    """Act, and go on until all is at rest."""
    reply = session.tick([(action, target, value)])
    while reply.wait is not None:
        reply = session.tick()
