// Gives each draw of chance the outcome that the checker has chosen, and tells it of the draw.
"use strict";

const fs = require("fs");

if (process.env.PENCIL_CHECK_DRAWS) {
  const draws = process.env.PENCIL_CHECK_DRAWS.split(" ").map(Number);
  const messages = fs.openSync(String(process.env.PENCIL_CHECK_MESSAGES), "a");
  let count = 0;
  /** A draw of a fraction has 0 outcomes. @param {number} outcomes */
  const draw = (outcomes) => {
    const at = (2 * count++) % draws.length;
    if (count <= draws.length) fs.writeSync(messages, `drew whole ${count} whole ${outcomes}\n`);
    return (draws[at] - 0.5) / draws[at + 1];
  };
  Math.random = () => draw(0);
  /** @param {number} one @param {number} [other] */
  const randomInt = (one, other) => {
    const [least, above] = other === undefined ? [0, one] : [one, other];
    return least + Math.floor(draw(above - least) * (above - least));
  };
  Object.assign(require("crypto"), { randomInt });
}
