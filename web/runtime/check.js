// Says why the page cannot work, in the cases where its modules cannot: so this is a classic script,
// in syntax that any browser parses.
(function () {
  var MESSAGES = {
    file: [
      "This page cannot run from a file. In its folder, run “python -m http.server” and open " +
        "http://localhost:8000, or put the folder on any web host.",
      "此页面无法直接从文件运行。请在其所在文件夹中运行“python -m http.server”，然后打开 " +
        "http://localhost:8000，或将该文件夹放到任意网站主机上。",
    ],
    old: [
      "This browser is too old to read handwriting. Please use a current Chrome, Edge, Firefox or Safari.",
      "此浏览器版本过旧，无法识别手写。请使用新版 Chrome、Edge、Firefox 或 Safari。",
    ],
    download: [
      "Part of this page could not be downloaded. Check the connection, then reload.",
      "页面的部分内容未能下载。请检查网络连接，然后重新加载。",
    ],
  };

  /** @param {keyof typeof MESSAGES} cause */
  function say(cause) {
    if (document.getElementById("unsupported")) return;
    var isChinese = /^zh/i.test(navigator.language);
    var notice = document.createElement("p");
    notice.id = "unsupported";
    notice.lang = isChinese ? "zh" : "en";
    notice.setAttribute("role", "alert");
    notice.textContent = MESSAGES[cause][isChinese ? 1 : 0];
    document.documentElement.setAttribute("data-unsupported", cause);
    document.body.insertBefore(notice, document.body.firstChild);
  }

  var isRecent =
    typeof WebAssembly === "object" &&
    "Tag" in WebAssembly &&
    "DecompressionStream" in window &&
    "ElementInternals" in window &&
    "adoptedStyleSheets" in document;

  if (location.protocol === "file:") say("file");
  else if (!isRecent) say("old");

  var script = document.querySelector("script[type=module]:not([async])");
  if (script) {
    script.addEventListener("error", function () {
      say("download");
    });
  }
})();
