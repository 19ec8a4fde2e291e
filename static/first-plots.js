// Also written into the page. The plots that the build drew are those of an address with no link,
// opened anew: after a reload the work comes back instead.
var isLinked = location.hash.length > 1 || Boolean(history.state);
document.documentElement.setAttribute(isLinked ? "data-linked" : "data-first-plots", "");

window.addEventListener("hashchange", function () {
  document.documentElement.removeAttribute("data-first-plots");
});
