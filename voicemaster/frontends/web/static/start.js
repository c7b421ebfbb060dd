// Starts the page, or says that the browser is too old for it. This file must run on any browser.

if (Promise.allSettled && window.HTMLDialogElement) {
  var main = document.createElement("script");
  main.type = "module";
  main.src = "main.js";
  document.head.appendChild(main);
} else {
  var notice = document.getElementById("too-old");
  notice.removeAttribute("hidden");
  document.body.innerHTML = "";
  document.body.appendChild(notice);
}
