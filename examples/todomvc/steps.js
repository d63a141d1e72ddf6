for (const title of ['Buy milk', '  Walk the dog ', 'Read <Dune>', 'Call home']) {
  await type('.new-todo', title);
  await press('.new-todo', 'Enter');
}
await click('li:nth-child(2) .toggle');
await click('li:last-child .destroy');
console.log(text('.todo-count'));

await trigger('li:first-child label', 'dblclick');
await type('.edit', 'Buy oat milk');
await press('.edit', 'Enter');

await click('a[href="#/completed"]');
await wait(50);
console.log(text('.todo-list label'));
await click('a[href="#/active"]');
