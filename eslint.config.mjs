// Holds the phone client to Chrome 74, which un-updated Android phones still run: ES2019, and that browser's APIs.
import compat from "eslint-plugin-compat";
import esx from "eslint-plugin-es-x";

const files = ["annotation/static/phone/**/*.js", "fieldstudy/fieldwork/client/**/*.js"];

export default [
  { ignores: ["**/*", "!**/*/", ...files.map((pattern) => "!" + pattern), ".venv*/", "node_modules/", "**/vendor/"] },
  {
    files,
    languageOptions: { ecmaVersion: 2019, sourceType: "module" },
    plugins: { compat, "es-x": esx },
    settings: { browsers: ["chrome 74"], lintAllEsApis: true },
    rules: {
      ...esx.configs["flat/restrict-to-es2019"].rules,
      "compat/compat": "error",
      // The linters above cannot tell what an object is, so they miss its newer methods.
      "no-restricted-properties": [
        "error",
        ...["randomUUID", "replaceChildren", "replaceAll", "findLast", "inert", "showPicker", "commit"].map(
          (property) => ({ property, message: "Chrome 74 lacks it." }),
        ),
      ],
    },
  },
];
