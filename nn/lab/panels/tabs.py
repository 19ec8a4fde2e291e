"""The tabs under the bench. None is open at first, and a closed one costs nothing."""

from nn.lab.panels.base import Panel
from nn.lab.settings.catalog import OWN

TABS = {
    "table": "Your table",
    "steps": "Step by step",
    "evaluate": "Evaluate",
    "predict": "Predict",
    "compare": "Compare",
}


class Tabs(Panel):
    def on_tab(self, name: str, _: str) -> None:
        """A click on the open tab closes it."""
        self.attention.tab = "" if name == self.attention.tab else name
        if self.attention.tab:
            self.lab.orders.append(("scroll", "tabs"))

    def show(self) -> None:
        sheet = self.lab.sheet
        has_table = bool(sheet and (self.experiment.settings.dataset == OWN or not sheet.in_use))
        if self.attention.tab == "table" and not has_table:
            self.attention.tab = ""
        self.screen.put("tab-table", hidden=not has_table)
        self.screen.put("table-row", hidden=not has_table)
        for name in TABS:
            is_open = name == self.attention.tab
            self.screen.put(f"tab-{name}", aria_expanded=str(is_open).lower())
            self.screen.put(f"panel-{name}", hidden=not is_open)
