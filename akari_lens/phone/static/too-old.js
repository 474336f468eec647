// No module, and in old JavaScript. A browser without Object.hasOwn cannot run even the page, which would stay blank.
if (!Object.hasOwn) /** @type {HTMLElement} */ (document.getElementById("too-old")).hidden = false;
