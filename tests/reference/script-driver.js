// Runs the scripts of `cargo xtask differential scripts`, in Node and in vuelet, and prints one line for each.

let record, kept, fuel, object;

function show(value) {
  if (typeof value === 'function' || (typeof value === 'object' && value)) return value instanceof Error ? value.name : typeof value;
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 30));
  return Object.is(value, -0) ? '-0' : String(value);
}

function log(...values) {
  if (record.length < 300) record.push(values.map(show).join());
  return values[0];
}

function caught(error) {
  log('caught', error);
  return 1;
}

// Closures are called later, when their variables have moved on.
function keep(closure) {
  if (kept.length < 8) kept.push(closure);
  return 4;
}

function callKept() {
  for (const closure of kept.slice()) {
    try {
      if (fuel-- > 0) log(closure(1));
    } catch (error) {
      caught(error);
    }
  }
}

function failIfOne(value) {
  if (value === 1) throw 6;
  return value;
}

function entries(value) {
  return log(...Object.entries(value).flat());
}

// An iterable that tells when it is closed.
function closing(...items) {
  const close = () => ({ value: log('closed') });
  return { [Symbol.iterator]: () => ({ next: () => ({ done: !items.length, value: items.shift() }), return: close }) };
}

// Steps a generator, and calls its method `ending` at step `at`.
function drive(generator, ending, at) {
  for (let step = 0; step < 5; step++) entries(generator[step === at ? ending : 'next'](step));
  return 2;
}

class Base {
  constructor(value) { this.id = log(value); }
  method(value) { return log(this.id, value); }
}

async function runAll(scripts) {
  for (const script of scripts) {
    [record, kept, fuel] = [[], [], 20];
    object = { id: 9, size: 1, inner: {}, method: Base.prototype.method, get both() { return log('get'); }, set both(value) { log('set', value); } };
    try {
      script.call({ id: 3 }, 1, 2);
    } catch (error) {
      caught(error);
    }
    await new Promise(resolve => setTimeout(resolve));
    console.log(record.join(' '));
  }
}
