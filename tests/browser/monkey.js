// Does `count` random things to whatever controls are in reach, some in bursts, from a seed.
async ([count, seed, table]) => {
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const pick = (items) => items[Math.floor(random() * items.length)];
  const fire = (element, ...types) =>
    types.forEach((type) => element.dispatchEvent(new Event(type, { bubbles: true })));
  const words = ["0", "1", "2", "3", "0.05", "-1", "5,3", "2-2-1", "1e9", "abc", "", "full", "auto"];
  window.print = HTMLAnchorElement.prototype.click = Element.prototype.setPointerCapture = () => {};

  for (let done = 0; done < count; done++) {
    const all = document.querySelectorAll("button, select, input, summary, .frame");
    const reachable = [...all].filter((e) => e.checkVisibility() && !e.matches(":disabled, [readonly]"));
    // Kinds first, or the many datasets and neurons would crowd out all the rest.
    const kind = (e) => e.name || (e.dataset.change === "set" && e.id) || e.dataset.click || e.dataset.change || e.id;
    const element = pick(pick(Object.values(Object.groupBy(reachable, kind))));
    if (element.type === "file") {
      const files = new DataTransfer();
      files.items.add(new File([pick([table, table, "junk"])], "monkey.csv"));
      element.files = files.files;
      fire(element, "change");
    } else if (element.matches("select")) {
      element.value = pick([...element.options].filter((o) => !o.disabled))?.value;
      fire(element, "input", "change");
    } else if (element.matches("[type=range], [type=text]")) {
      const { min, max } = element;
      element.value = element.type === "range" ? +min + random() * (max - min) : pick(words);
      fire(element, "input", "change");
    } else if (element.matches(".frame")) {
      const box = element.getBoundingClientRect();
      for (const type of ["pointerdown", "pointermove", "pointerup"]) {
        const at = { clientX: box.x + random() * box.width, clientY: box.y + random() * box.height };
        element.dispatchEvent(new PointerEvent(type, { bubbles: true, isPrimary: true, ...at }));
      }
    } else element.click();
    if (random() < 0.5) await new Promise(requestAnimationFrame);
  }
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  document.querySelectorAll(":popover-open").forEach((popover) => popover.hidePopover());
  for (const _ of ["an enlarged plot", "presenting"])
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
}
