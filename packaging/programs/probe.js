// Does what probe.txt shows. With other arguments it breaks a limit, or leaves a child.

const fs = require("fs");
const { setTimeout: sleep } = require("timers/promises");

async function misbehave(mode, file) {
  while (mode === "child") {
    fs.writeFileSync(file, String(Date.now()));
    await sleep(50);
  }
  if (mode.startsWith("parent")) {
    const words = [process.argv[1], "child", file];
    require("child_process").spawn(process.execPath, words, { stdio: "ignore" });
    while (!fs.existsSync(file)) await sleep(50);
    if (mode === "parent-ends") process.exit();
  }
  while (mode === "loop" || mode === "parent-loops");
  while (mode === "flood") console.log("again and again");
  const held = Buffer.alloc(mode === "hog" ? 700 << 20 : 0, 1);
  if (mode === "sleep" || mode === "hog") await sleep(1000000, held);
}

async function main(mode, file) {
  await misbehave(mode, file);
  const lines = require("readline").createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  console.log(mode, fs.readFileSync("data/in.txt", "utf8").trim());
  await sleep(700);
  process.stdout.write("Café? ");
  console.log((await lines.next()).value, "throws", 1 + Math.floor(6 * Math.random()));
  let rest = "";
  for await (const line of lines) rest += `${line}\n`;
  fs.writeFileSync("out.txt", rest);
  console.error("Saved.");
  process.exitCode = 3;
}

main(...process.argv.slice(2));
