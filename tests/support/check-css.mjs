// Fails if a style sheet of the phone's uses what Chrome 74 lacks.
import { readFileSync, readdirSync } from "node:fs";
import doiuse from "doiuse";
import postcss from "postcss";

const sheets = ["annotation/static/phone", "fieldstudy/fieldwork"].flatMap((folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => `${folder}/${name}`.replaceAll("\\", "/"))
    .filter((path) => /\/(phone|client)\/.*\.css$/.test(path)),
);

function complain(node, what) {
  console.error(`${node.source.input.from}:${node.source.start.line}: Chrome 74 lacks ${what}`);
  process.exitCode = 1;
}

for (const from of sheets) {
  const onFeatureUsage = ({ usage, feature, featureData }) => {
    // doiuse takes a grid's minmax() for max().
    const mistaken = feature === "css-math-functions" && !/\b(min|max|clamp)\(/.test(usage.value);
    if (featureData.missing && !mistaken) complain(usage, featureData.title);
  };
  const { root } = await postcss([doiuse({ browsers: ["chrome 74"], onFeatureUsage })]).process(
    readFileSync(from, "utf8"),
    { from },
  );
  // The tables count these as partly there. `grid-gap` says that a grid is meant, where gaps do work.
  root.walkDecls(/^(gap|row-gap|column-gap|inset.*|(margin|padding|border)-(inline|block))$/, (declaration) =>
    complain(declaration, `\`${declaration.prop}\``),
  );
}
