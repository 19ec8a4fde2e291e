"""MicroPython, on the main thread: where things are in the window. None of it is the user's work.

Nothing here calls scrollIntoView or lets focus scroll, because both would also move a page that
this one is embedded in.
"""

from js import document, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from dom import Js

GAP = 6  # between a menu and its button, or the window's edge


def zoom() -> float:
    """How much larger than usual the type is. The plots' own grows with it."""
    return float(window.getComputedStyle(document.documentElement).fontSize[: -len("px")]) / 16


def reveal(element: "Js", to_top: bool = False) -> None:
    """Scroll whatever it is inside, as little as will show it."""
    scroller = element.parentElement.closest(".scroller")
    if scroller:
        box, room = element.getBoundingClientRect(), scroller.getBoundingClientRect()
        above, below = box.top - room.top - GAP, box.bottom - room.bottom + GAP
        before, after = box.left - room.left - GAP, box.right - room.right + GAP
        down = above if to_top else min(above, max(below, 0))
        scroller.scrollBy(min(before, max(after, 0)), down)
        reveal(scroller)


def focus(element: "Js") -> None:
    options = window.Object.new()
    options.preventScroll = True
    element.focus(options)
    reveal(element)


def open_dialog(dialog: "Js") -> None:
    dialog.inert = True  # or it would take the focus itself, and scroll
    dialog.showModal()
    dialog.inert = False
    focus(dialog.querySelector("button"))


def place_menu(button: "Js") -> None:
    """A dropdown hangs from the button that opens it, and grows towards the window's middle."""
    menu, box = button.popoverTargetElement, button.getBoundingClientRect()
    if menu.contains(button):  # which closes it
        return
    share = (box.left + box.width / 2) / window.innerWidth
    menu.style.setProperty("--top", f"{box.bottom + GAP}px")
    menu.style.setProperty("--left", f"{box.left + share * box.width}px")
    menu.style.setProperty("--share", f"{100 * share}%")
    if outer := button.closest("[popover]"):  # one gives way to the next
        outer.hidePopover()


def on_layout(*_: object) -> None:
    mark_tabs()
    large = document.querySelector("[data-large]")
    if large and not large.checkVisibility():  # it has left the page
        shrink()


def mark_tabs() -> None:
    """Which tabs are open depends on the window as well as on the state, so it is looked at."""
    for tab in document.querySelectorAll(".tab"):
        is_open = document.getElementById(tab.getAttribute("aria-controls")).checkVisibility()
        if is_open and tab.getAttribute("aria-expanded") != "true":
            reveal(tab)
        tab.setAttribute("aria-expanded", "true" if is_open else "false")


def enlarge(button: "Js") -> None:
    """Or shrink it again."""
    if shrink():
        reveal(button.closest(".figure"))
        return
    element = button.closest(".figure")
    element.setAttribute("data-large", "")
    while not element.matches(".region"):
        element = element.parentElement
        element.setAttribute("data-around-large", "")
    button.setAttribute("aria-pressed", "true")
    document.body.setAttribute("data-enlarged", "")


def shrink() -> bool:
    """Returns whether a plot was enlarged."""
    large = document.querySelector("[data-large]")
    if not large:
        return False
    large.removeAttribute("data-large")
    large.querySelector("[data-enlarge]").setAttribute("aria-pressed", "false")
    for element in document.querySelectorAll("[data-around-large]"):
        element.removeAttribute("data-around-large")
    document.body.removeAttribute("data-enlarged")
    return True


def present(is_on: bool) -> None:
    root = document.documentElement
    if is_on == root.hasAttribute("data-presenting"):
        return
    root.toggleAttribute("data-presenting", is_on)
    focus(document.getElementById("train" if is_on else "present"))
    # A browser may refuse either, and the page then fills its window instead.
    if is_on and getattr(document, "fullscreenEnabled", False):
        root.requestFullscreen().catch(lambda _: None)
    elif getattr(document, "fullscreenElement", None):
        document.exitFullscreen().catch(lambda _: None)


def on_fullscreenchange(_: "Js") -> None:
    if not document.fullscreenElement:
        present(False)


def on_escape() -> None:
    """One step back at a time. The browser closes menus and dialogs by itself."""
    if not (document.querySelector("dialog[open], :popover-open") or shrink()):
        present(False)


def close_menu() -> None:
    if menu := document.querySelector(":popover-open"):
        menu.hidePopover()
