// Loaded before a JavaScript program, to report any function that is turned into its source.
const { writeSync } = require("fs");
const original = Function.prototype.toString;

Function.prototype.toString = function () {
  const text = original.call(this);
  if (!text.includes("[native code]")) {
    writeSync(2, "\nlifequilt-audit: turns a function into a string\n");
  }
  return text;
};
writeSync(2, "\nlifequilt-audit: watching\n");
