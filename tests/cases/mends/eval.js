const show = (...values) => console.log(JSON.stringify(values));
var where = 'global';
function scopes() {
  var where = 'local', alias = eval
  eval('var added = where.length')
  return [eval('where'), alias('typeof added'), added, eval === alias, eval(5)];
}
show(scopes());
const stale = 'var clear = a => { a.length = 0 }, a = [1]; clear([1]); clear(a); ';
show(eval(stale + 'a[0]'), (0, eval)(stale + 'a[0]'), new Function(stale + 'return a[0]')());
show(String(eval('(x => x.y)')), String(function ({ a }) { return a.b.c(/x/) / a.d }), String({ m() { return this.x } }.m));
const AsyncFunction = (async () => {}).constructor;
show(String(AsyncFunction('a', 'b', 'await a.b')), (() => {}).constructor === Function, show instanceof Function);
for (const body of ['}); (function () {', 'let a; let a', 'a b']) {
  try { Function(body) } catch (error) { show(error.name) }
}
show(Object.getOwnPropertyNames(globalThis).filter(name => name.startsWith('__vuelet')));
