// Runs bot.js under Node.js by the relay's protocol: a line in, a line out.
// What the bot prints stays visible.

"use strict";
const [{ readFileSync }, { createInterface }, { runInThisContext }] = ["fs", "readline", "vm"].map(
  (name) => require(`node:${name}`),
);

for (const filename of ["kit.js", "bot.js"]) {
  console.log = console.info = console.debug = console.error;
  runInThisContext(readFileSync(`${__dirname}/${filename}`, "utf8"), { filename });
  Object.assign(kit.settings, JSON.parse(process.env.PLAYGROUND_SETTINGS ?? "{}"));
}
createInterface({ input: process.stdin }).on("line", async (line) => {
  process.stdout.write(`${await kit.answer(choose, line)}\n`);
});
