document.body.replaceChildren();
"text".replaceAll("t", "x");
structuredClone({});
