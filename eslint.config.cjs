const { configs } = require("@eslint/js");

const names = ["self", "caches", "fetch", "setTimeout", "Request", "Response"];
const globals = Object.fromEntries(names.map((name) => [name, "readonly"]));

module.exports = [
  configs.recommended,
  { files: ["www/service-worker.js"], languageOptions: { sourceType: "script", globals } },
];
