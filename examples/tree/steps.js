console.log(text('.folder'));
for (const name of ['project', 'src', 'views']) await click(`[data-name=${name}] > .folder`);
await click('[data-name=views] .add');
await click('[data-name=views] .add');
console.log(text('.folder'));
