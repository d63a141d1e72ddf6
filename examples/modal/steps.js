await click('#delete');
await wait(500);
console.log(html('.backdrop'));
await press('.cancel', 'Escape');
await wait(500);
console.log(html('#app'));
await click('#delete');
await click('.confirm');
