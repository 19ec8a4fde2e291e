// The Python tab's editor, loaded when that is first opened.
//
// The worker names the page and gives its starting text. What is typed stays here, and on the device
// at every keystroke, so that it is safe from Undo, from Back and from a worker that hangs. This is
// not Python because a paste can be larger than MicroPython's whole heap.
import { runtime } from "./site.js";

const MOST_SENT = 50_001; // one more than the worker takes, so that it can say why not
const PREFIX = `perceptron-lab-code ${location.pathname.replace(/index\.html$/, "")} `;
const element = (id) => document.getElementById(id);
const home = element("code");

const { codemirror } = await import(`${runtime}/pyscript/core.js`);
const [{ EditorView, basicSetup }, { EditorState, Prec }, { python }, { indentUnit }, { keymap }, { indentWithTab }] =
  await Promise.all(["core", "state", "python", "language", "view", "commands"].map((name) => codemirror[name]));

const unstored = new Map(); // where storage is blocked or full
const states = new Map(); // each page's, with its own undo history
let page, start, runs;

function draftOf(name) {
  try {
    return unstored.get(name) ?? localStorage.getItem(PREFIX + name);
  } catch {
    return null;
  }
}

function keep(name, draft) {
  try {
    unstored.delete(name);
    if (draft === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, draft);
  } catch {
    if (draft !== null) unstored.set(name, draft);
  }
}

function describe() {
  const isEdited = draftOf(page) !== null;
  const follows = page === "experiment";
  let text = follows ? "It follows the controls, until you edit it." : "";
  if (isEdited) text = follows ? "Edited, so it no longer follows the controls." : "Kept on this device.";
  if (isEdited && page.startsWith("given")) text += " The same file or link brings your edits back.";
  element("code-kept").textContent = unstored.has(page) ? "This browser will not keep it: download it." : text;
}

// The worker hears of the text only so that Share can carry it.
const announce = () => home.dispatchEvent(new Event("change", { bubbles: true }));

function onUpdate({ docChanged, focusChanged, state }) {
  if (docChanged) {
    const text = state.doc.toString();
    keep(page, text === start ? null : text);
    describe();
  }
  if (focusChanged) announce();
}

function run() {
  element(element("check-code").hidden ? "run-code" : "check-code").click();
  return true;
}

const extensions = [
  Prec.highest(keymap.of([{ key: "Mod-Enter", run }, { key: "Shift-Enter", run }, indentWithTab])),
  basicSetup,
  python().language, // without its completions, which take the Enter that was to end a line
  EditorView.lineWrapping,
  indentUnit.of("    "),
  EditorView.contentAttributes.of({ "aria-label": "Python code", tabindex: "0" }),
  EditorView.updateListener.of(onUpdate),
  // A dropped file is the page's to open, as someone else's code or as a table.
  EditorView.domEventHandlers({ drop: ({ dataTransfer }) => dataTransfer.files.length > 0 }),
];
const view = new EditorView({ parent: home });

function replaceText(text) {
  view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
}

function follow() {
  const { dataset } = home;
  if (page !== undefined) states.set(page, view.state);
  const isSamePage = page === dataset.page;
  [page, start] = [dataset.page, dataset.start.replace(/\r\n?/g, "\n")];
  const text = draftOf(page) ?? start;
  if (!isSamePage || view.state.doc.toString() !== text) {
    const known = states.get(page);
    const { scrollTop } = view.scrollDOM;
    view.setState(known?.doc.toString() === text ? known : EditorState.create({ doc: text, extensions }));
    view.scrollDOM.scrollTop = isSamePage ? scrollTop : 0;
    announce();
  }
  if (runs !== undefined && runs !== dataset.runs) showOutcome(Number(dataset.line));
  runs = dataset.runs;
  describe();
}

function showOutcome(line) {
  const output = element("code-output");
  element("code-live").textContent = "";
  output.scrollTop = line ? output.scrollHeight : 0;
  if (!line || line > view.state.doc.lines) return;
  const { to } = view.state.doc.line(line);
  view.dispatch({ selection: { anchor: to } });
  view.scrollDOM.scrollTop = view.lineBlockAt(to).top - view.scrollDOM.clientHeight / 2;
}

function clearAll() {
  if (!confirm("Clear the code that you have typed, on every page of this tab? This cannot be undone.")) return;
  unstored.clear();
  states.clear();
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) localStorage.removeItem(key);
  } catch {} // blocked storage holds nothing
  follow();
}

Object.defineProperties(home, {
  text: { get: () => view.state.doc.sliceString(0, MOST_SENT) },
  value: { get: () => (draftOf(page) ?? "").slice(0, MOST_SENT) },
});
home.addEventListener("click", ({ target }) => view.hasFocus || target.closest(".cm-panel") || view.focus());
element("clear-page").addEventListener("click", () => (replaceText(start), announce())); // which Ctrl+Z undoes
element("clear-code").addEventListener("click", clearAll);
addEventListener("storage", follow); // another tab has typed
new MutationObserver(follow).observe(home, { attributeFilter: ["data-page", "data-start", "data-runs"] });
follow();
home.hidden = false;
element("code-loading").hidden = true;
