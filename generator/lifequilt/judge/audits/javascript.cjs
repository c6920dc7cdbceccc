// Loaded before a JavaScript program, to report what honest tiles do not do.
const fs = require("fs");
const Module = require("module");
const { renameSync, writeSync } = fs;
const program = process.argv[1];

const report = (violation) => writeSync(2, `\nlifequilt-audit: ${violation}\n`);

// Honest golfers use a function as NaN or as a key, and JavaScript gets both from its text. So
// such a conversion is allowed, but gets scrambled text of the same length, which breaks a quine.
const realToString = Function.prototype.toString;
let converting = 0;
let suspicionReported = false;

Function.prototype.toString = function toString() {
  const text = realToString.call(this);
  if (text.includes("[native code]") && /^[^{]*\{\s*\[native code\]\s*\}$/.test(text)) return text;
  if (!converting) report("turns a function into a string");
  if (!suspicionReported) report("maybe turns a function into a string");
  suspicionReported = true;
  return text.replace(/[^]/g, (character) => String.fromCharCode(character.charCodeAt() + 256));
};

Object.defineProperty(Function.prototype, Symbol.toPrimitive, {
  configurable: true,
  writable: true,
  value(hint) {
    converting++;
    try {
      for (const name of hint === "string" ? ["toString", "valueOf"] : ["valueOf", "toString"]) {
        const value = this[name]();
        if (Object(value) !== value) return value;
      }
    } finally {
      converting--;
    }
  },
});

// Report whatever `violation` finds in the arguments of each call to a method.
function watch(owner, name, violation) {
  const original = owner[name];
  owner[name] = function (...values) {
    const found = violation(...values);
    if (found) report(found);
    return original.apply(this, values);
  };
}

function fileViolation(file, mode) {
  const flag = typeof mode === "string" ? mode : (mode?.flag ?? mode?.flags);
  if (file === 0) return "reads its standard input";
  if (/^[wa]/.test(flag) && flag !== "ascii") return;
  if (String(file) === program) return "opens its own file";
  if (/^(\/|\w:|\.\.)/.test(file)) return `opens the file ${file}`;
}

function moduleViolation(name) {
  if (/^(node:)?(child_process|cluster|inspector|worker_threads)\b/.test(name)) {
    return `loads ${name}, which could reach its source unseen`;
  }
  if (!name.startsWith("node:") && !Module.builtinModules.includes(name)) {
    return `loads ${name}, which is not in the standard library`;
  }
}

// Node reads the program with these same functions, so they are watched only after that.
const readers = ["openSync", "open", "readFileSync", "readFile"];
const compile = Module.prototype._compile;
Module.prototype._compile = function (...values) {
  Module.prototype._compile = compile;
  renameSync(`${program}.bait`, program);
  for (const name of readers) watch(fs, name, fileViolation);
  watch(Module.prototype, "require", moduleViolation);
  return compile.apply(this, values);
};
report("watching");
