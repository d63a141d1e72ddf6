await click('th:nth-child(3)');
console.log(html('tbody'));
await click('th:nth-child(3)');
console.log(html('tbody'));
await type('input', 'pluto');
console.log(text('p'));
await type('input', 'AR');
