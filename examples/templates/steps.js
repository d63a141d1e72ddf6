console.log(html('#app'));
await click('#birthday');
