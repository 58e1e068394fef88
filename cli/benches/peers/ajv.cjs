// Validates every JSON file below a folder against the schema that it names.
const fs = require("node:fs");
const Ajv = require("ajv/dist/2020");

const [schemas, folder] = process.argv.slice(2);
const ajv = new Ajv({ strict: false, validateSchema: false });
require("ajv-formats")(ajv);
for (const name of fs.readdirSync(schemas).filter((name) => name.endsWith(".schema.json"))) {
  ajv.addSchema(JSON.parse(fs.readFileSync(`${schemas}/${name}`, "utf8")));
}

let count = 0;
function visit(folder) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) {
      visit(path);
      continue;
    }
    const document = JSON.parse(fs.readFileSync(path, "utf8"));
    count += 1;
    if (!ajv.getSchema(document.$schema)(document)) {
      console.log(`${path} is invalid`);
      process.exitCode = 1;
    }
  }
}
visit(folder);
console.log(`${count} files`);
