// Follows an exercise's kit under Node.js: first the student's code, then a request a line.

{
  const { Script } = require("node:vm");
  let [text, reply] = ["", null];

  /** Only a script of its own says where the parser stopped. */
  function lineOfSyntaxError() {
    try {
      new Script(text, { filename: "bot.js" });
    } catch (error) {
      return Number(/^bot\.js:(\d+)/.exec(error.stack)?.[1]) || null;
    }
    return null;
  }

  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = (output) => console.log(output);
  require("node:readline")
    .createInterface({ input: process.stdin })
    .on("line", (line) => {
      if (reply) write(`${reply(line)}\n`);
      else reply = kit.start((text = JSON.parse(line)), lineOfSyntaxError);
    });
}
