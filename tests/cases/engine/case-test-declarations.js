// What a function in the test of a `case` declares stays its own.
function pick(list) {
  const ok = 'outer';
  switch (true) {
    case list.some(item => { const ok = item > arguments.length; return ok; }): return ok + ' some';
    case list.every(function (item) { let ok = item === this.only; return ok; }, this): return ok + ' every';
    default: return ok + ' none';
  }
}
for (const list of [[2], [1], [0]]) {
  try {
    console.log(pick.call({ only: 1 }, list));
  } catch (error) {
    console.log(error.name);
  }
}
(function (item) {
  const describe = () => {
    switch (true) {
      case [5].some(item => item > 0): return 'item is ' + item;
    }
  };
  console.log(describe());
})(1);
(async function (found) {
  switch ([await 2].find(item => { const found = item > 1; return found; })) {
    case 2: console.log('found is ' + found);
  }
})('outer').catch(error => console.log(error.name));
