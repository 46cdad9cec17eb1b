// specvise has Node load this first, so that Jest, Vitest and Mocha name their tests whatever starts them.
const program = /node_modules[\\/](jest|vitest|mocha)(?:-cli)?[\\/](?:bin[\\/][^\\/]+|vitest\.mjs)$/;
let script = "";
try {
  script = require("fs").realpathSync(process.argv[1]);
} catch {}
const runner = program.exec(script)?.[1];
const has = (flag) => process.argv.some((arg) => arg.startsWith(flag));
if (runner && !process.env.SPECVISE_IN_RUNNER && !has("--version")) {
  process.env.SPECVISE_IN_RUNNER = "1";
  const flags = [];
  if (runner === "jest" && !has("--reporters")) flags.push("--verbose", "--reporters=default");
  if (runner === "vitest" && !has("--reporter")) flags.push("--reporter=verbose");
  const only = process.env.SPECVISE_ONLY;
  if (only && !["-t", "--testNamePattern", "-g", "--grep", "-f"].some(has)) {
    flags.push(runner === "mocha" ? `--grep=${only}` : `--testNamePattern=${only}`);
  }
  const end = process.argv.indexOf("--");
  process.argv.splice(end < 0 ? process.argv.length : end, 0, ...flags);
}
