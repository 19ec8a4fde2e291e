// Also written into the page. The plots that the build drew are those of an address with no link.
var isLinked = location.hash.length > 1;
document.documentElement.setAttribute(isLinked ? "data-linked" : "data-first-plots", "");

window.addEventListener("hashchange", function () {
  document.documentElement.removeAttribute("data-first-plots");
});
