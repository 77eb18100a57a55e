// The kernel in binaryen's text format, where each top-level form starts a line, one space in.

/** @typedef {{ name: string, text: string }} Func */
/** @typedef {{ name: string, target: string }} Export */

const PAGE_BYTES = 65536;

/** Room for any type of variable. */
const SLOT_BYTES = 16;

/** A function's or a variable's name, which may be quoted. */
const NAME = String.raw`\$(?:"[^"]*"|[^\s()]+)`;

/**
 * @param {string} text
 * @param {string} before
 * @returns {string[]}
 */
export function namesAfter(text, before) {
  return [...text.matchAll(new RegExp(`${before}(${NAME})`, 'g'))].map((match) => match[1]);
}

export class Listing {
  /** @param {string} text */
  constructor(text) {
    this.forms = text
      .slice(text.indexOf('\n'), text.lastIndexOf(')'))
      .split(/\n (?=\()/)
      .filter(Boolean);
    /** @type {Func[]} */
    this.functions = this.take('func').map((form) => ({
      name: namesAfter(form, '^\\(func ')[0],
      text: form,
    }));
    /** @type {Export[]} */
    this.exports = this.take('export')
      .map((form) => ({ name: form.split('"')[1], target: namesAfter(form, '\\(func ')[0] }))
      .filter(({ target }) => target);
    this.start = namesAfter(this.take('start')[0], ' ')[0];
    /** The functions that are passed as values, from index 1 of the table. */
    this.table = namesAfter(this.forms.find((form) => form.startsWith('(elem ')) ?? '', ' ').slice(
      1,
    );
  }

  /**
   * Removes the forms that start in this way.
   * @param {string} pattern
   */
  take(pattern) {
    const start = new RegExp(`^\\(${pattern} `);
    const taken = this.forms.filter((form) => start.test(form));
    this.forms = this.forms.filter((form) => !start.test(form));
    return taken;
  }

  /**
   * Imports the memory and moves the mutable globals into it, from `address` on. Instances then
   * have no state of their own. An imported global would cost a second load for each use.
   * @param {number} address
   * @returns {{ pages: number, heapStart: number }}
   */
  moveStateToMemory(address) {
    const first = SLOT_BYTES * Math.ceil(address / SLOT_BYTES);
    const variables = new Map(
      this.take(`global ${NAME} \\(mut`).map((form, i) => {
        const [, type, value] = /\(mut (\w+)\) (.*)\)/.exec(form) ?? [];
        const place = `(i32.const ${first + SLOT_BYTES * i})`;
        return [namesAfter(form, ' ')[0], { type, value, place }];
      }),
    );
    const access = new RegExp(`global\\.([gs]et) (${NAME})`, 'g');
    for (const func of this.functions) {
      func.text = func.text.replace(access, (whole, verb, name) => {
        const variable = variables.get(name);
        if (!variable) return whole;
        return `${variable.type}.${verb === 'get' ? 'load' : 'store'} ${variable.place}`;
      });
    }

    const stores = [...variables.values()]
      .filter(({ value }) => !value.endsWith('.const 0)'))
      .map(({ type, place, value }) => `(${type}.store ${place} ${value})`);
    const name = '$initialise';
    this.functions.push({ name, text: `(func ${name} ${stores.join(' ')} (call ${this.start}))` });
    this.start = name;

    const heapStart = first + SLOT_BYTES * variables.size;
    const pages = Math.ceil(heapStart / PAGE_BYTES);
    this.take('memory');
    this.forms.unshift(`(import "env" "memory" (memory $0 ${pages}))`);
    return { pages, heapStart };
  }

  toString() {
    return `(module ${[
      ...this.forms,
      ...this.exports.map(({ name, target }) => `(export "${name}" (func ${target}))`),
      `(start ${this.start})`,
      ...this.functions.map(({ text }) => text),
    ].join('\n')})`;
  }
}
